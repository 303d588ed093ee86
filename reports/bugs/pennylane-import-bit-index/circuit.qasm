OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
bit[2] c0 = "00";
if (c0[0]) x q0;
