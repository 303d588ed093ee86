// MatrixGate cannot be phased if its matrix is real, so eject_z crashes.
// tags: bug, cirq, qasm2
// expect: 00 = 1
// route: cirq+two_qubit_matrix_to_diagonal_and_cz_operations+eject_z
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
s q[1];
cx q[0], q[1];
