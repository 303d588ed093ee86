// Qiskit 2.6.3 lays out the third qubit anew each time, although the seed is the same.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,coupling=grid
// expect: 000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
cx q[0], q[1];
