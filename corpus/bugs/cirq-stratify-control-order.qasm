// Cirq 1.7.0's stratified_circuit moves a conditional gate in front of the measurement that it reads.
// tags: bug, cirq, dynamic, qasm2
// expect: 0 1 = 1
// route: cirq+stratified_circuit
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
creg d[1];
x q[0];
measure q[0] -> c[0];
if(c==1) x q[1];
if(c==1) x q[2];
x q[2];
measure q[2] -> d[0];
