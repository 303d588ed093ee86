// Cirq 1.7.0's importer crashes on a function of a gate's parameter.
// tags: bug, cirq, qasm2
// expect: 1 = 1
// route: cirq+import
OPENQASM 2.0;
include "qelib1.inc";
gate tilt(t) a { ry(pi*cos(t)) a; }
qreg q[1];
creg c[1];
tilt(0) q[0];
measure q[0] -> c[0];
