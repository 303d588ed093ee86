// Qiskit 2.3.0 inverts a StatePreparation of a number into one of fewer qubits.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff basis_state {"bits": [0, 1]}
gate one a, b { x b; }
qubit[2] q;
one q[1], q[0];
inv @ one q[1], q[0];
