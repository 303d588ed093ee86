// Qiskit 2.5.0 exports a five-control X as OpenQASM 3 that cannot be loaded.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+modifiers+qasm3
// expect: 111111 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[6] q;
bit[6] c;
x q[0];
x q[1];
x q[2];
x q[3];
x q[4];
ctrl(5) @ x q[0], q[1], q[2], q[3], q[4], q[5];
c = measure q;
