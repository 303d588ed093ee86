OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q0;
x q0[0:0];
