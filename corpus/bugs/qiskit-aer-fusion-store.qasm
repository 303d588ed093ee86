// With gate fusion, Aer 0.18.4 loses what a store computes from a measured bit.
// tags: bug, qiskit, dynamic, qasm3
// route: qiskit:statevector,fusion_threshold=1
// expect: 000 = 1/4, 010 = 1/4, 101 = 1/4, 111 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[3] c;
h q[0];
h q[1];
c[0] = measure q[0];
c[1] = measure q[1];
c[2] = c[0];
