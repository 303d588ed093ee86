OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
bit c0;
int v0 = 0;
c0 = measure q0;
if (c0) v0 = 1;
rx(v0*pi) q0;
c0 = measure q0;
