// pytket 2.18.5's GreedyPauliSimp drops the condition of a measurement.
// tags: bug, pytket, dynamic, qasm2
// route: pytket+GreedyPauliSimp
// expect: 0 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
creg d[1];
x q[0];
if(c==1) measure q[0] -> d[0];
