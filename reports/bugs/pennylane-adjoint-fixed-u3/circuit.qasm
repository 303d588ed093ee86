OPENQASM 3.0;
include "stdgates.inc";
input float a;
qubit[1] q;
rx(a) q[0];
u3(0, 0, 0) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=1.0471975511965976
