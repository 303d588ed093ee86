// pow(3) @ ctrl @ s, with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.640165042945, 01 = 0.213388347648, 10 = 0.109834957055, 11 = 0.036611652352
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
pow(3) @ ctrl @ s q[1], q[0];
t q[1];
h q[1];
c = measure q;
