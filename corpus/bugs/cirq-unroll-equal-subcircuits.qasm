// Cirq 1.7.0's unroll_circuit_op_greedy_earliest crashes on an empty subcircuit that is used twice.
// tags: bug, cirq, qasm2
// expect: 0 = 1
// route: cirq+modifiers+unroll_circuit_op_greedy_earliest
OPENQASM 2.0;
include "qelib1.inc";
gate nothing a { }
qreg q[1];
creg c[1];
nothing q[0];
nothing q[0];
measure q[0] -> c[0];
