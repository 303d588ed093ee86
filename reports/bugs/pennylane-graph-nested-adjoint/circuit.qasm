OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ inv @ sdg q[0];
