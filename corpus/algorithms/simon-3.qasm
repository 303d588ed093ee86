// Simon's algorithm gives the strings that are orthogonal to the period 011.
// tags: algorithm, qasm2
// expect: 000 = 1/4, 011 = 1/4, 100 = 1/4, 111 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg image[2];
creg c[3];
h q;
cx q[0], image[0];
cx q[1], image[0];
cx q[2], image[1];
h q;
measure q -> c;
