// Deutsch-Jozsa on the balanced function (x0 and x1) xor x2 never gives 000.
// tags: algorithm, qasm2
// expect: 100 = 1/4, 101 = 1/4, 110 = 1/4, 111 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg answer[1];
creg c[3];
x answer[0];
h answer[0];
h q;
ccx q[0], q[1], answer[0];
cx q[2], answer[0];
h q;
measure q -> c;
