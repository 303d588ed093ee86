OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
rx(0) q[0];
inv @ gphase(0);
