// From Cirq 1.8.0 on, the unitary of a one-qubit CircuitOperation crashes on a global phase.
// tags: bug, cirq, qasm3
// expect: 00 = 1
// route: cirq+modifiers+insertion_sort_transformer
OPENQASM 3.0;
include "stdgates.inc";
gate u_with_phase q0 {
  h q0;
  gphase(0);
}
qubit[2] q;
ctrl @ u_with_phase q[0], q[1];
