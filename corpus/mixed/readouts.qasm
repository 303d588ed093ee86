// The first and the last qubit get no gate, and the others are measured more than once.
// tags: mixed, dynamic, qasm2
// expect: 0000 = 0.236035639302, 0010 = 0.190642913885, 0100 = 0.15134535555, 0110 = 0.421976091263
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
creg c[4];
ry(1.9) q[1];
ry(0.8) q[2];
measure q[1] -> c[0];
cx q[1], q[2];
measure q[2] -> c[3];
rx(1.1) q[1];
measure q[0] -> c[0];
measure q[3] -> c[3];
measure q[2] -> c[1];
measure q[1] -> c[2];
