// Aer 0.18.4's gate fusion conjugates a phase gate that stands between two Paulis.
// tags: bug, qiskit, wide, qasm2
// route: qiskit
// expect: 111111111111111 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[15];
creg c[15];
x q;
barrier q;
h q[7];
cx q[3],q[7];
y q[7];
sdg q[7];
y q[7];
cx q[9],q[7];
s q[7];
h q[7];
measure q -> c;
