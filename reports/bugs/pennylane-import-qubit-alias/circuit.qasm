OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q0;
let r0 = q0;
x r0[0];
