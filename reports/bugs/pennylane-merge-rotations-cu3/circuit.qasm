OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
cp(0) q[0], q[1];
cu3(0, 0, pi) q[0], q[1];
