// u3 on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.371170564873, 001 = 0.305566909254, 010 = 0.149929112558, 011 = 0.123429441522
// expect: 100 = 0.019495803424, 101 = 0.016049959128, 110 = 0.007875054712, 111 = 0.006483154529
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
u3(0.9, -0.4, 2.1) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
