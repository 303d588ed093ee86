// Phase estimation of 3/8 of a turn with one probe, which yields a bit at a time.
// tags: algorithm, phase-estimation, dynamic, qasm3
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit probe;
qubit eigen;
bit[3] c;
x eigen;
h probe;
cp(3*pi) probe, eigen;
h probe;
c[0] = measure probe;
reset probe;
h probe;
cp(3*pi/2) probe, eigen;
if (c[0]) { p(-pi/2) probe; }
h probe;
c[1] = measure probe;
reset probe;
h probe;
cp(3*pi/4) probe, eigen;
if (c[0]) { p(-pi/4) probe; }
if (c[1]) { p(-pi/2) probe; }
h probe;
c[2] = measure probe;
