// Qiskit 2.3.0 cannot invert a LinearFunction.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff linear_function {"rows": [[0, 1], [1, 0]]}
gate linear a, b { swap a, b; }
qubit[2] q;
inv @ linear q[0], q[1];
