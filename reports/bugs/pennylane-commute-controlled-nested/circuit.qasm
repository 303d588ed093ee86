OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
negctrl @ inv @ cry(pi) q[1], q[2], q[0];
ry(pi) q[2];
