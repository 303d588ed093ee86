// pennylane-qiskit 0.45.0: from_qiskit crashes on a for loop, which the form makes of this gate.
// tags: bug, converter, qasm2
// route: qiskit+convert,to=pennylane,by=pennylane,form=loops
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
h q[0];
