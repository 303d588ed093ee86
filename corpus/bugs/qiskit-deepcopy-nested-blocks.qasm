// A deep copy of a circuit shares each block that lies within another with the original.
// tags: bug, qiskit, qasm3, dynamic
// expect: 11 = 1
// route: qiskit+copy
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
x q[0];
c[0] = measure q[0];
if (c[0]) {
  if (c[0]) {
    x q[1];
  }
}
c[1] = measure q[1];
