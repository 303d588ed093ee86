// pytket 2.18.5's importer refuses a space before an index.
// tags: bug, pytket, qasm2
// route: pytket+import
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q [1];
creg c[1];
x q[0];
measure q -> c;
