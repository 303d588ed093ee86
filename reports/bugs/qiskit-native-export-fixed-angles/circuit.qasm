OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
rxx(0) q[0], q[1];
rxx(pi) q[0], q[1];
