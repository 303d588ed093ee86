// Unroll3qOrMore finds no rule for a PauliProductRotationGate, which has a definition.
// tags: bug, qiskit, qasm3
// expect: 000 = 1
// route: qiskit+Unroll3qOrMore
OPENQASM 3.0;
include "stdgates.inc";
@qdiff pauli_rotation {"pauli": "III", "angle": 0.0}
gate pauli_rotation q0, q1, q2 {
  gphase(0);
}
qubit[3] q;
pauli_rotation q[2], q[0], q[1];
