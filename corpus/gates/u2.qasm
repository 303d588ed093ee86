// u2 on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.415950300368, 001 = 0.281585801828, 010 = 0.039047996978, 011 = 0.026434315660
// expect: 100 = 0.129187657356, 101 = 0.087456145724, 110 = 0.012127697106, 111 = 0.008210084981
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
u2(0.4, 1.7) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
