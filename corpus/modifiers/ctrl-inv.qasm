// ctrl @ inv @ sx, with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.446991900746, 01 = 0.406561489847, 10 = 0.069754923780, 11 = 0.076691685626
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ inv @ sx q[1], q[0];
t q[1];
h q[1];
c = measure q;
