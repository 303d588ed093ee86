OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
cu1(-pi) q[0], q[1];
