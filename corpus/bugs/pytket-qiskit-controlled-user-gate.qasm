// pytket-qiskit 0.79.0: qiskit_to_tk crashes on a user's gate under a control.
// tags: bug, converter, qasm3
// route: qiskit+modifiers+convert,to=pytket,by=pytket
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate g a {
  h a;
}
qubit[2] q;
ctrl @ g q[0], q[1];
