// SubstitutePi4Rotations panics on a circuit with a global phase gate.
// tags: bug, qiskit, qasm3
// expect: 0 = 1
// route: qiskit+modifiers+SubstitutePi4Rotations
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
rx(0) q[0];
inv @ gphase(0);
