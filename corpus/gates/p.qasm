// p on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.262484483252, 001 = 0.023890186673, 010 = 0.424948390929, 011 = 0.038676939146
// expect: 100 = 0.087494827751, 101 = 0.007963395558, 110 = 0.141649463643, 111 = 0.012892313049
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
p(-0.8) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
