// pytket-qiskit 0.79.0: qiskit_to_tk crashes on a condition on a register inside another.
// tags: bug, converter, dynamic, qasm3
// route: qiskit+convert,to=pytket,by=pytket
// expect: 00 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[2] c;
bit[2] a;
a[1] = measure q[0];
if (a[1]) {
  c[0] = measure q[0];
  c[1] = measure q[0];
  if (c == 0) x q[0];
}
