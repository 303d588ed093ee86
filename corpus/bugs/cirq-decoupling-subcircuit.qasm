// Cirq 1.7.0's add_dynamical_decoupling crashes on a subcircuit of Clifford gates.
// tags: bug, cirq, qasm2
// expect: 1 = 1
// route: cirq+modifiers+add_dynamical_decoupling
OPENQASM 2.0;
include "qelib1.inc";
gate flip a { x a; }
qreg q[1];
creg c[1];
flip q[0];
measure q[0] -> c[0];
