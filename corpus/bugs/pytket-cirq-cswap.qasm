// pytket-cirq 0.43.0: tk_to_cirq crashes on cswap.
// tags: bug, converter, qasm2
// route: pytket+convert,to=cirq,by=pytket
// expect: 000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
cswap q[0], q[1], q[2];
