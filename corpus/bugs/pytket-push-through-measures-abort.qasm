// pytket 2.18.5's CliffordPushThroughMeasures aborts on several registers.
// tags: bug, pytket, qasm2
// route: pytket+import+CliffordPushThroughMeasures
// expect: 000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
qreg r[1];
qreg s[1];
creg c[3];
swap r[0], q[0];
measure q[0] -> c[0];
measure r[0] -> c[1];
measure s[0] -> c[2];
