// A GHZ state of 3 qubits.
// tags: algorithm, ghz, qasm2
// expect: 000 = 1/2, 111 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[0];
cx q[0], q[1];
cx q[1], q[2];
measure q -> c;
