// Aer 0.18.4 gives a dynamic circuit the shots of the seed before, shifted by one.
// tags: bug, qiskit, qasm2, dynamic
// route: qiskit
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
h q[0];
measure q[0] -> c[0];
reset q[0];
h q[0];
measure q[0] -> c[0];
