OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
ctrl @ pow(2) @ h q[0], q[1];
