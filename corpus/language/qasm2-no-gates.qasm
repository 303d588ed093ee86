// Nothing but a measurement.
// tags: language, qasm2
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
measure q -> c;
