OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
bit c0;
c0 = measure q0;
if (!c0) x q0;
