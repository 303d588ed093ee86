OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ pow(0.5) @ h q[0];
