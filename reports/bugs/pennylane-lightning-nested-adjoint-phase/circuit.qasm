OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ inv @ gphase(0);
