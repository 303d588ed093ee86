OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
cx q[0], q[1];
cx q[0], q[2];
if (c == 0) x q[0];
