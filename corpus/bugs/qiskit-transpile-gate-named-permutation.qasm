// transpile panics on a user's gate that is named permutation.
// tags: bug, qiskit, qasm2
// expect: 0 = 1
// route: qiskit+import+transpile
OPENQASM 2.0;
include "qelib1.inc";
gate permutation q0 {
}
qreg q[1];
permutation q[0];
