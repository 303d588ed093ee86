OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
pow(0.5) @ p(-pi/2) q[0];
