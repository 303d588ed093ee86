// pytket 2.18.5's DelayMeasures moves a measurement past a gate that reads it.
// tags: bug, pytket, dynamic, qasm2
// route: pytket+DelayMeasures
// expect: 0 = 0.5, 1 = 0.5
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
h q[0];
measure q -> c;
if(c==0) s q[0];
