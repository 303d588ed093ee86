// A bit that was never written is 0.
// tags: dynamic, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
if (c == 0) x q[0];
if (c == 1) x q[1];
measure q -> c;
