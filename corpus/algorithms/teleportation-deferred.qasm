// Teleportation with controlled corrections. The state, once unprepared, reads 0.
// tags: algorithm, teleportation, qasm2
// expect: 000 = 1/4, 001 = 1/4, 010 = 1/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q[0];
t q[0];
h q[1];
cx q[1], q[2];
cx q[0], q[1];
h q[0];
cx q[1], q[2];
cz q[0], q[2];
rz(-pi/4) q[2];
ry(-pi/3) q[2];
measure q -> c;
