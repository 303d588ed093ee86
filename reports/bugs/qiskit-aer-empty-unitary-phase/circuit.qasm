OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(2) @ gphase(pi/2);
