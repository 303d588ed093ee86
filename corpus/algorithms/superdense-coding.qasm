// Superdense coding sends the two bits 01 through one qubit of a Bell pair.
// tags: algorithm, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
cx q[0], q[1];
z q[0];
cx q[0], q[1];
h q[0];
measure q -> c;
