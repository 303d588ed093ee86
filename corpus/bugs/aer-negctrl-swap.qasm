// Aer 0.18.4 adds stray X gates to a swap with an open control.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+modifiers
// expect: 100 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
x q[1];
negctrl @ swap q[0], q[1], q[2];
c = measure q;
