// Cirq 1.7.0's exporter crashes on a conditional gate that it has to decompose.
// tags: bug, cirq, dynamic, qasm2
// expect: 1 1 = 1
// route: cirq+qasm2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
creg d[1];
x q[0];
measure q[0] -> c[0];
if(c==1) cry(pi) q[0],q[1];
measure q[1] -> d[0];
