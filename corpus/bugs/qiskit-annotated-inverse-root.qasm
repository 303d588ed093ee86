// OptimizeAnnotated merges a fractional power with other modifiers, which gives another root.
// tags: bug, qiskit, qasm3
// expect: 0 = 0.75, 1 = 0.25
// route: qiskit:quantum_info+modifiers+annotated+OptimizeAnnotated
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ pow(0.5) @ h q[0];
