// pytket 2.18.5's importer applies a gate on a register and a qubit just once.
// tags: bug, pytket, qasm2
// route: pytket+import
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg a[2];
qreg b[1];
creg c[1];
x a;
cx a, b[0];
measure b[0] -> c[0];
