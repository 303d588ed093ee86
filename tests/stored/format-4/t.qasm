OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q;
t q[0];
rx(1) q[0];
ry(1) q[1];
