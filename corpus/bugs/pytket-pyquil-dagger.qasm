// pytket-pyquil 0.39.0: pyquil_to_tk ignores DAGGER.
// tags: bug, converter, qasm3
// route: pyquil+modifiers+convert,to=pytket,by=pytket
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
s q[0];
inv @ s q[0];
h q[0];
