// pytket 2.18.5's CliffordPushThroughMeasures loses gates on several registers, or aborts.
// tags: bug, pytket, qasm2
// route: pytket+import+CliffordPushThroughMeasures
// expect: 011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q0[1];
qreg q1[1];
qreg q2[1];
creg c[3];
x q0[0];
cx q0[0], q1[0];
measure q0[0] -> c[0];
measure q1[0] -> c[1];
measure q2[0] -> c[2];
