// pennylane-qiskit 0.45.0: circuit_to_qiskit crashes on a barrier.
// tags: bug, converter, qasm2
// route: pennylane+convert,to=qiskit,by=pennylane
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
barrier q;
