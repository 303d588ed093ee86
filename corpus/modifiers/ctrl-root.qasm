// ctrl @ pow(0.5) @ ry(1.2), with the control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 00 = 0.547910324666, 01 = 0.335094237410, 10 = 0.074386163437, 11 = 0.042609274488
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
ctrl @ pow(0.5) @ ry(1.2) q[1], q[0];
t q[1];
h q[1];
c = measure q;
