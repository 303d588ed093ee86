// Qiskit 2.6.3: HoareOptimizer takes an open control for a closed one.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers+HoareOptimizer
// expect: 00 = 1/2, 10 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
negctrl @ h q[0], q[1];
