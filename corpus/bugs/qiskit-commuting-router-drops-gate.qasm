// Qiskit 2.6.3: Commuting2qGateRouter drops a block once an earlier one has changed the layout.
// tags: bug, qiskit, qasm2
// route: qiskit+Commuting2qGateRouter,blocks=gates
// expect: 0000 = 1/2, 1000 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
h q[3];
rzz(0) q[2], q[0];
rzz(pi) q[0], q[3];
