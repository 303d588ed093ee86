OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
inv @ pow(2) @ ccx q[2], q[0], q[1];
h q[1];
