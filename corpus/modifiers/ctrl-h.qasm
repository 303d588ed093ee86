// ctrl @ h, with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.633373412263, 01 = 0.179126587737, 10 = 0.179126587737, 11 = 0.008373412263
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ h q[1], q[0];
t q[1];
h q[1];
c = measure q;
