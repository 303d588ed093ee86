// Bernstein-Vazirani finds the secret 10110011100010 with one query.
// tags: algorithm, bernstein-vazirani, wide, qasm2
// expect: 10110011100010 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[14];
qreg answer[1];
creg c[14];
x answer[0];
h answer[0];
h q;
cx q[1], answer[0];
cx q[5], answer[0];
cx q[6], answer[0];
cx q[7], answer[0];
cx q[10], answer[0];
cx q[11], answer[0];
cx q[13], answer[0];
h q;
measure q -> c;
