// Grover's search for 110, in two rounds.
// tags: algorithm, grover, qasm2
// expect: 000 = 1/128, 001 = 1/128, 010 = 1/128, 011 = 1/128, 100 = 1/128, 101 = 1/128
// expect: 110 = 121/128, 111 = 1/128
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q;
// qdiff: assert uniform q
// Mark.
x q[0];
h q[2];
ccx q[0], q[1], q[2];
h q[2];
x q[0];
// Reflect about the mean.
h q;
x q;
h q[2];
ccx q[0], q[1], q[2];
h q[2];
x q;
h q;
// Mark.
x q[0];
h q[2];
ccx q[0], q[1], q[2];
h q[2];
x q[0];
// Reflect about the mean.
h q;
x q;
h q[2];
ccx q[0], q[1], q[2];
h q[2];
x q;
h q;
// qdiff: assert probability q == 6 between 0.94 and 0.95
measure q -> c;
