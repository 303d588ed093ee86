OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[0];
crz(1.5e-05) q[0], q[1];
