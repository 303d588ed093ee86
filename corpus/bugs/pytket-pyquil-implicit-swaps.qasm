// tk_to_pyquil drops the swap that the pass has made implicit.
// tags: bug, converter, qasm2
// route: pytket+FullPeepholeOptimise+convert,to=pyquil,by=pytket
// expect: 00 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
swap q[0], q[1];
