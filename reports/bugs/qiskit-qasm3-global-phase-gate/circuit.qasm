OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ gphase(0);
