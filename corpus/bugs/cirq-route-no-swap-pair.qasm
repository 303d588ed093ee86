// Cirq 1.7.0's RouteCQC crashes on a line of three qubits when two swaps stay equally good.
// tags: bug, cirq, qasm2
// expect: 000 = 1
// route: cirq+RouteCQC
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[2],q[1];
cx q[0],q[1];
measure q -> c;
