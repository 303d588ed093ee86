// pytket-qiskit 0.79.0: after qiskit_to_tk, both blocks run if the first changes the bit.
// tags: bug, converter, dynamic, qasm3
// route: qiskit+convert,to=pytket,by=pytket
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[1] c;
x q[0];
c[0] = measure q[0];
if (c[0]) {
  c[0] = measure q[1];
} else {
  x q[1];
}
c[0] = measure q[1];
