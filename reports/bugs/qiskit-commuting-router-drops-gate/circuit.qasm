OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
h q[3];
rzz(0) q[2], q[0];
rzz(pi) q[0], q[3];
