// sxdg on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.186042707192, 001 = 0.026577529599, 010 = 0.062014235731, 011 = 0.008859176533
// expect: 100 = 0.470207292808, 101 = 0.067172470401, 110 = 0.156735764269, 111 = 0.022390823467
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
sxdg q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
