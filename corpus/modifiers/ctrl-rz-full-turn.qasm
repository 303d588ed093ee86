// ctrl @ rz(2*pi), with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.109834957055, 01 = 0.036611652352, 10 = 0.640165042945, 11 = 0.213388347648
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ rz(2*pi) q[1], q[0];
t q[1];
h q[1];
c = measure q;
