// Bernstein-Vazirani finds the secret 011 with one query.
// tags: algorithm, bernstein-vazirani, qasm2
// expect: 011 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg answer[1];
creg c[3];
x answer[0];
h answer[0];
h q;
cx q[0], answer[0];
cx q[1], answer[0];
h q;
measure q -> c;
