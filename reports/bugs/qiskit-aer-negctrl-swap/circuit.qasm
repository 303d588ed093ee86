OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
negctrl @ swap q[0], q[1], q[2];
