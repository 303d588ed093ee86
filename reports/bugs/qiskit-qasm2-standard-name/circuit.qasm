OPENQASM 3.0;
include "stdgates.inc";
gate rzz(theta) a, b { rx(1) a; }
qubit[2] q;
rzz(0) q[0], q[1];
