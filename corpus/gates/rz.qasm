// rz on three copies of a tilted state, which are read along X, Y and Z.
// tags: gate, qasm2
// expect: 000 = 0.042267453663, 001 = 0.434272394694, 010 = 0.024254979574, 011 = 0.249205172069
// expect: 100 = 0.014089151221, 101 = 0.144757464898, 110 = 0.008084993191, 111 = 0.083068390690
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q;
rz(pi/6) q;
rz(2.3) q;
h q[0];
rx(pi/2) q[1];
measure q -> c;
