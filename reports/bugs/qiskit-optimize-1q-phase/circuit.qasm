OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
u3(pi, pi, 0) q[0];
h q[0];
