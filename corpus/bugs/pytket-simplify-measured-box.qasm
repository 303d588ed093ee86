// pytket 2.18.5's SimplifyMeasured crashes on a QControlBox.
// tags: bug, pytket, qasm3
// route: pytket+modifiers+SimplifyMeasured
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
ctrl @ h q[0], q[1];
c = measure q;
