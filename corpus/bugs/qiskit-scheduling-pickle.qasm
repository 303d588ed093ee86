// Qiskit 2.6.3 cannot pickle a pass manager once it has scheduled a circuit, as this one.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,target=timed,scheduling=asap,call=pickled
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
x q[0];
