// Cirq 1.7.0's RouteCQC moves a conditional gate in front of the measurement that it reads.
// tags: bug, cirq, dynamic, qasm2
// expect: 1 1 = 1
// route: cirq+RouteCQC
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
creg d[1];
x q[1];
cx q[1],q[2];
measure q[2] -> c[0];
if(c==1) x q[0];
measure q[0] -> d[0];
