// qBraid 0.13.1: on the way through Cirq, pyQuil's bits take the order of their measurements.
// tags: bug, converter, qasm2
// route: pyquil+convert,to=pytket,by=qbraid
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
x q[0];
measure q -> c;
