// Qiskit 2.6.3's dumps_experimental calls rzz, which stdgates.inc lacks, without defining it.
// tags: bug, qiskit, qasm2
// route: qiskit+qasm3_experimental
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
rzz(pi) q[0],q[1];
h q[0];
measure q -> c;
