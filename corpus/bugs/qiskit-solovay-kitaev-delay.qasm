// SolovayKitaev raises TypeError on a Delay.
// tags: bug, qiskit, qasm2
// expect: 0 = 1
// route: qiskit+PadDelay+SolovayKitaev
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
