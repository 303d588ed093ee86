// u on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.014572265949, 001 = 0.007646292626, 010 = 0.037807641790, 011 = 0.019838252585
// expect: 100 = 0.167890211549, 101 = 0.088094582617, 110 = 0.435589976215, 111 = 0.228560776668
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
u(2.2, 0.6, -1.2) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
