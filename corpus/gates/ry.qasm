// ry on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.078860010208, 001 = 0.475744666826, 010 = 0.031201833771, 011 = 0.188233630362
// expect: 100 = 0.023021024139, 101 = 0.138880649774, 110 = 0.009108522387, 111 = 0.054949662533
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
ry(-1.9) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
