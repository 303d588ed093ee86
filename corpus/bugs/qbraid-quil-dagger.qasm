// qBraid 0.13.1: pyquil_to_cirq ignores DAGGER.
// tags: bug, converter, qasm3
// route: pyquil+modifiers+convert,to=cirq,by=qbraid
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
s q[0];
inv @ s q[0];
h q[0];
