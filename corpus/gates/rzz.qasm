// rzz turns q[1] about Z, one way or the other as q[0] is 0 or 1.
// tags: gate, qasm2
// expect: 00 = 9/16, 01 = 1/16, 10 = 3/16, 11 = 3/16
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
h q[1];
rzz(pi/6) q[0], q[1];
rx(pi/2) q[1];
measure q -> c;
