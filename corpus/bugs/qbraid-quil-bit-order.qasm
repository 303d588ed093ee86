// qBraid 0.13.1: on the way through Cirq, pyQuil's bits take the order of their measurements.
// tags: bug, converter, qasm3
// route: pyquil+convert,to=pytket,by=qbraid
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
// To Qiskit, it is a PSWAP that sends qBraid through Cirq.
@qdiff pswap {"angles": [0.0]}
gate pswap a, b { swap a, b; }
qubit[2] q;
bit[2] c;
pswap q[0], q[1];
x q[0];
c = measure q;
