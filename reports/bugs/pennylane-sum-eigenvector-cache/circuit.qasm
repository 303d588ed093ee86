OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[1];
// qdiff: observable 0.5 Z0 + 0.25 Z1 + 0.25 Z0 Z1
// qdiff: observable 0.25 Z1 + 0.5 Z0 + 0.25 Z0 Z1
