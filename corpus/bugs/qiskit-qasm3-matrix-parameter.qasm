// Qiskit 2.6.3's qasm3.dumps takes the matrix of a controlled UnitaryGate for an angle.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+modifiers+qasm3
// expect: 01 = 1/2, 11 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
ctrl @ pow(3) @ h q[0], q[1];
c = measure q;
