OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
h q[0];
pow(0.5) @ h q[0];
