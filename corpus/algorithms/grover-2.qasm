// Grover's search for 01, in one round.
// tags: algorithm, grover, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q;
// Mark.
x q[1];
cz q[0], q[1];
x q[1];
// Reflect about the mean.
h q;
x q;
cz q[0], q[1];
x q;
h q;
measure q -> c;
