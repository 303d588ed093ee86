// Cirq 1.7.0's unroll_circuit_op_greedy_earliest lets a subcircuit spill past later operations.
// tags: bug, cirq, qasm2
// expect: 000 = 1/2, 101 = 1/2
// route: cirq+merge_k_qubit_unitaries_to_circuit_op+unroll_circuit_op_greedy_earliest
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[2];
h q[1];
h q[1];
cx q[2],q[0];
measure q -> c;
