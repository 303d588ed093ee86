// pytket-qiskit 0.79.0: qiskit_to_tk crashes on a condition on a register inside another.
// tags: bug, converter, dynamic, qasm3
// route: qiskit+convert,to=pytket,by=pytket
// expect: 00 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[1] a;
bit[2] c;
a[0] = measure q[0];
if (a[0]) {
  c = measure q;
  if (c == 1) x q[1];
}
