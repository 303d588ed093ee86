OPENQASM 2.0;
include "qelib1.inc";
qreg q[6];
h q[1];
cx q[1], q[5];
// qdiff: observable Z5
