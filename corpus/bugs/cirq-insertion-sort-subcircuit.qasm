// cirq.commutes ignores its default for a tagged operation, so insertion_sort_transformer raises.
// tags: bug, cirq, qasm2
// expect: 00 = 1/2, 10 = 1/2
// route: cirq+merge_k_qubit_unitaries_to_circuit_op+insertion_sort_transformer
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
h q[1];
cx q[0], q[1];
