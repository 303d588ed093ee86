// rxx turns q[1] about X, one way or the other as q[0] is + or -.
// tags: gate, qasm2
// expect: 00 = 3/16, 01 = 3/16, 10 = 9/16, 11 = 1/16
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/6) q[0];
rxx(pi/6) q[0], q[1];
h q[0];
rx(pi/2) q[1];
measure q -> c;
