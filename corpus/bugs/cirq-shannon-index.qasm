// quantum_shannon_decomposition raises IndexError on a doubly controlled phase.
// tags: bug, cirq, qasm3
// expect: 000 = 1
// route: cirq+modifiers+quantum_shannon_decomposition
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
ctrl(2) @ rx(2*pi) q[2], q[1], q[0];
