// qasm2.loads crashes on a gate that is named pauli_product_rotation.
// tags: bug, qiskit, qasm2
// expect: 0 = 1
// route: qiskit+import
OPENQASM 2.0;
include "qelib1.inc";
gate pauli_product_rotation q0 {
}
qreg q[1];
pauli_product_rotation q[0];
