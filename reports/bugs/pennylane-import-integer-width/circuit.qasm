OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
uint[1] v0 = 3;
v0 += 1;
if (v0 == 0) x q0;
