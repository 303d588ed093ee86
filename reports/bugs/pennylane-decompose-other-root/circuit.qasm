OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(0.5) @ rx(2*pi) q[0];
