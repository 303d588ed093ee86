OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
cz q[2], q[0];
barrier q[1], q[0];
h q[0];
