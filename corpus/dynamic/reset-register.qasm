// A whole register is reset and used again.
// tags: dynamic, qasm2
// expect: 001 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q;
reset q;
x q[0];
measure q -> c;
