OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(0) @ id q[0];
