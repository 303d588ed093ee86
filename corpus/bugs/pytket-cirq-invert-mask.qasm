// pytket-cirq 0.43.0: cirq_to_tk drops an invert mask, which the form gives this measurement.
// tags: bug, converter, qasm2
// route: cirq+convert,to=pytket,by=pytket,form=inverted
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
measure q -> c;
