// transpile to Clifford+T leaves a cx against the coupling map's direction in an else.
// tags: bug, qiskit, qasm3, dynamic
// expect: 0 = 1
// route: qiskit+transpile,basis=clifford_t,coupling=oneway
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[1] c;
c[0] = measure q[0];
if (c == 1) {
} else {
  cx q[2], q[0];
}
