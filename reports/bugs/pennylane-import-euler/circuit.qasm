OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
rx(pi*log(euler)) q0;
