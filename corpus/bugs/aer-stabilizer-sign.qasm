// Aer 0.13.3's stabilizer method reads 1 from a qubit that is certainly 0.
// tags: bug, qiskit, qasm2
// route: qiskit:stabilizer
// expect: 000 = 1/2, 110 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
cx q[2],q[0];
cx q[1],q[0];
h q[1];
cx q[1],q[2];
measure q -> c;
