// pytket 2.18.5's CliffordPushThroughMeasures moves a Bell pair to other qubits.
// tags: bug, pytket, qasm2
// route: pytket+CliffordPushThroughMeasures
// expect: 000 = 0.5, 101 = 0.5
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[2];
cx q[2], q[0];
measure q -> c;
