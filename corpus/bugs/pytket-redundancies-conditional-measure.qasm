// pytket 2.18.5's RemoveRedundancies crashes on a measurement that is conditional on its own bit.
// tags: bug, pytket, dynamic, qasm2
// route: pytket+RemoveRedundancies
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
measure q[0] -> c[0];
if(c==0) measure q[0] -> c[0];
