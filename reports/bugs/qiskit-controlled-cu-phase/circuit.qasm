OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
h q[0];
h q[1];
inv @ ctrl @ cu(0, 0, 0, pi) q[0], q[1], q[2];
