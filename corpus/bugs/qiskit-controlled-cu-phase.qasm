// Qiskit 2.6.3 loses the phase of a cu with a further control when it inverts the gate.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
x q[0];
h q[1];
inv @ ctrl @ cu(0, 0, 0, pi) q[0], q[1], q[2];
h q[1];
c = measure q;
