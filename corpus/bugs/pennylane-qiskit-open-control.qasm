// pennylane-qiskit 0.45.0: from_qiskit closes an open control.
// tags: bug, converter, qasm3
// route: qiskit+modifiers+convert,to=pennylane,by=pennylane
// expect: 10 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
negctrl @ x q[0], q[1];
