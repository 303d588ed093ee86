OPENQASM 2.0;
include "qelib1.inc";
qreg a[3];
qreg b[3];
qreg carry[1];
creg sum[3];
ccx a[0], b[0], carry[0];
ccx a[1], b[1], b[2];
cx a[1], b[1];
ccx b[1], carry[0], b[2];
cx a[2], b[2];
cx carry[0], b[1];
ccx a[0], b[0], carry[0];
cx a[0], b[0];
// qdiff: assert zero carry
// qdiff: assert b == (old(a) + old(b)) % 8
measure b -> sum;
