// The later measurement into a bit wins, and the earlier one still collapses its qubit.
// tags: dynamic, qasm2
// expect: 01 = 1/2, 11 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
measure q[0] -> c[0];
h q[0];
x q[1];
measure q[1] -> c[0];
measure q[0] -> c[1];
