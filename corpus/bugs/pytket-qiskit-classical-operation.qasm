// pytket-qiskit 0.79.0: tk_to_qiskit crashes on a condition that pytket computes into a bit.
// tags: bug, converter, dynamic, qasm2
// route: pytket+convert,to=qiskit,by=pytket
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
if (c == 2) x q[0];
