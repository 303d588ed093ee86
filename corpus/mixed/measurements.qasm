// Measurements and resets in the middle, between each kind of gate.
// tags: mixed, dynamic, qasm2
// expect: 000 = 0.25835006774, 001 = 0.0192813039509, 010 = 0.144704776105, 011 = 0.0344240619826
// expect: 100 = 0.04094165781, 101 = 0.172102102006, 110 = 0.0229318826142, 111 = 0.307264147791
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
barrier q[2];
measure q[1] -> c[1];
ry(1.9) q[0];
ry(1.3) q[1];
cx q[0], q[2];
measure q[2] -> c[2];
cx q[1], q[2];
rx(0.8) q[2];
reset q[2];
cx q[0], q[2];
cx q[1], q[0];
measure q[1] -> c[1];
cx q[1], q[2];
reset q[1];
ry(1.1) q[1];
measure q[0] -> c[0];
swap q[0], q[2];
ry(0.7) q[0];
measure q[0] -> c[0];
ry(0.9) q[0];
cx q[0], q[1];
measure q[1] -> c[1];
measure q[2] -> c[2];
