// All four modifiers in one circuit.
// tags: language, modifier, qasm3
// expect: 010 = 3/4, 110 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
h q[0];
ctrl @ gphase(pi/2) q[0];
inv @ s q[0];
h q[0];
negctrl @ pow(2) @ sx q[0], q[1];
ctrl @ negctrl @ ry(pi/3) q[1], q[0], q[2];
c = measure q;
