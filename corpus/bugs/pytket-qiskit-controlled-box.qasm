// pytket-qiskit 0.79.0: tk_to_qiskit crashes on a box under a control.
// tags: bug, converter, qasm3
// route: pytket+modifiers+convert,to=qiskit,by=pytket
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate g a {
  h a;
}
qubit[2] q;
ctrl @ g q[0], q[1];
