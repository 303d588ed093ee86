// pytket-cirq 0.43.0: cirq_to_tk crashes on a key that is measured twice.
// tags: bug, converter, qasm2
// route: cirq+convert,to=pytket,by=pytket
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
measure q[0] -> c[0];
measure q[1] -> c[0];
