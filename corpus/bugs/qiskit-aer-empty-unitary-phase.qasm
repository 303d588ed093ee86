// Aer ignores the phase of a unitary on no qubits.
// tags: bug, qiskit, qasm3
// expect: 0 = 1
// route: qiskit+modifiers+BasisTranslator
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
pow(2) @ gphase(pi/2);
