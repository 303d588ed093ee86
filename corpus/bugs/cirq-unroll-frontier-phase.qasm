// Cirq 1.7.0's unroll_circuit_op_greedy_frontier applies a subcircuit's lone global phase twice.
// tags: bug, cirq, qasm3
// expect: 0 = 1/2, 1 = 1/2
// route: cirq+modifiers+unroll_circuit_op_greedy_frontier
OPENQASM 3.0;
include "stdgates.inc";
gate turn a {
  gphase(0.5);
}
qubit[1] q;
h q[0];
turn q[0];
