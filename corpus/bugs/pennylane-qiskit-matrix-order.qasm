// pennylane-qiskit 0.45.0: from_qiskit exchanges the qubits of csx.
// tags: bug, converter, qasm2
// route: qiskit+convert,to=pennylane,by=pennylane
// expect: 01 = 1/2, 11 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
x q[0];
csx q[0], q[1];
