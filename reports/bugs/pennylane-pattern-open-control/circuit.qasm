OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
h q[1];
h q[2];
negctrl @ ccx q[0], q[1], q[2], q[3];
