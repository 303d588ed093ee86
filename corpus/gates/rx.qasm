// rx on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.366724910835, 001 = 0.052389272976, 010 = 0.360126885727, 011 = 0.051446697961
// expect: 100 = 0.074746512223, 101 = 0.010678073175, 110 = 0.073401691215, 111 = 0.010485955888
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
rx(0.7) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
