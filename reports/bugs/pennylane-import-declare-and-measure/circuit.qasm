OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q0;
bit[2] c0 = measure q0;
x q0[0];
