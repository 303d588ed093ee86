OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
bit[2] c0 = "00";
c0[1] = 1;
if (c0 == 2) x q0;
