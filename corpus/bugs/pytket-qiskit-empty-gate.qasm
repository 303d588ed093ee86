// pytket-qiskit 0.79.0: qiskit_to_tk crashes on a gate whose body is empty.
// tags: bug, converter, qasm2
// route: qiskit+modifiers+convert,to=pytket,by=pytket
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
gate g a {
}
qreg q[2];
g q[1];
