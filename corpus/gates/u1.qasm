// u1 on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.270049488609, 001 = 0.419387647491, 010 = 0.023722206955, 011 = 0.036840656945
// expect: 100 = 0.090016496203, 101 = 0.139795882497, 110 = 0.007907402318, 111 = 0.012280218982
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
u1(1.3) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
