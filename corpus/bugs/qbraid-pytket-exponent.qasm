// qBraid 0.13.1: pytket reads the angle 1.e-07, as Qiskit writes it, as e - 7.
// tags: bug, converter, qasm2
// route: qiskit+convert,to=pytket,by=qbraid
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(1.0e-07) q[0];
