// Qiskit 2.6.3: transpile to Clifford+T looks a translation method up among the plugins for `init`.
// tags: bug, qiskit, qasm3
// route: qiskit+transpile,basis=clifford_t,translation=translator
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
