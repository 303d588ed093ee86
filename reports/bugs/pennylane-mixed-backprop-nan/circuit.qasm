OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rz(a) q[0];
// qdiff: observable 1
// qdiff: gradient at a=1.0
