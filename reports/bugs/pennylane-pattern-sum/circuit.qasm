OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
pow(2) @ t q[3];
