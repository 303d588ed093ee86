// compose panics on the body of a for loop that transpile has routed.
// tags: bug, qiskit, qasm2
// expect: 00000 = 1
// route: qiskit+for_loop+transpile,coupling=line
OPENQASM 2.0;
include "qelib1.inc";
qreg q[5];
cx q[1], q[0];
cx q[0], q[4];
cx q[1], q[4];
