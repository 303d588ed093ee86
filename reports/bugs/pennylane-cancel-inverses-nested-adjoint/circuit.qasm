OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ inv @ h q[0];
inv @ rx(0) q[0];
