OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
pow(2) @ t q[0];
