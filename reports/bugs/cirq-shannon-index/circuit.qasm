OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
ctrl(2) @ rx(2*pi) q[2], q[1], q[0];
