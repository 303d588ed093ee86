// pennylane-qiskit 0.45.0: from_qiskit crashes on a condition of two comparisons.
// tags: bug, converter, dynamic, qasm3
// route: qiskit+convert,to=pennylane,by=pennylane
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
c = measure q;
if (c == 2 || c == 1) x q[1];
c = measure q;
