OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
ctrl @ gphase(pi/2) q[0];
