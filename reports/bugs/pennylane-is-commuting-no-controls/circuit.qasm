OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
cx q[0], q[1];
pow(2) @ t q[0];
