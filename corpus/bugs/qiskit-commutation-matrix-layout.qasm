// The commutation checker panics on the inverse of a UnitaryGate, whose matrix is transposed in memory.
// tags: bug, qiskit, qasm3
// expect: 000 = 0.5, 010 = 0.5
// route: qiskit+modifiers+CollectLinearFunctions,do_commutative_analysis=yes
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
inv @ pow(2) @ ccx q[2], q[0], q[1];
h q[1];
