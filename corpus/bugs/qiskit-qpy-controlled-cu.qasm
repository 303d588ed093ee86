// Qiskit 2.6.3's qpy.load raises TypeError on a cu with a further control.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers+qpy
// expect: 000 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
ctrl @ cu(0, 0, 0, 1) q[0], q[1], q[2];
