// qBraid 0.11.0: cirq_to_pyquil turns each qubit of a power of XX by itself.
// tags: bug, converter, qasm2
// route: cirq+convert,to=pyquil,by=qbraid
// expect: 00 = 1/2, 11 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
rxx(pi/2) q[0], q[1];
