// pytket-pyquil 0.39.0: pyquil_to_tk crashes on CONTROLLED.
// tags: bug, converter, qasm3
// route: pyquil+modifiers+convert,to=pytket,by=pytket
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
ctrl @ h q[0], q[1];
