// ctrl(2) @ p(0.9), with the first control in an interferometer that shows phases.
// tags: modifier, qasm3
// expect: 000 = 0.320082521472, 001 = 0.106694173824, 010 = 0.320082521472, 011 = 0.055353053383
// expect: 100 = 0.054917478528, 101 = 0.018305826176, 110 = 0.054917478528, 111 = 0.069646946617
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
h q[2];
ctrl(2) @ p(0.9) q[2], q[1], q[0];
t q[2];
h q[2];
c = measure q;
