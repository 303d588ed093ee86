// Aer 0.18.4: an observable is read on other qubits, once the idle ones are dropped.
// tags: bug, qiskit, qasm2
// expect: 100000 = 3/4, 000010 = 1/4
// route: qiskit
OPENQASM 2.0;
include "qelib1.inc";
qreg q[6];
ry(pi/3) q[1];
cx q[1], q[5];
x q[5];
// qdiff: observable Z5
