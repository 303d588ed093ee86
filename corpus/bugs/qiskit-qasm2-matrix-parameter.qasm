// Qiskit 2.6.3's qasm2.dumps takes the matrix of a controlled UnitaryGate for an angle.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+modifiers+qasm2
// expect: 11 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
ctrl @ pow(2) @ sx q[0], q[1];
c = measure q;
