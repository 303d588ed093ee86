// pennylane-qiskit 0.45.0: from_qiskit crashes on a while loop.
// tags: bug, converter, dynamic, qasm3
// route: qiskit+convert,to=pennylane,by=pennylane
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
c[0] = measure q[0];
while (c[0]) {
  c[0] = measure q[0];
}
