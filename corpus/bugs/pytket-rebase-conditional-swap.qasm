// pytket 2.18.5's AutoRebase crashes on a conditional swap.
// tags: bug, pytket, dynamic, qasm2
// route: pytket+AutoRebase,allow_swaps=yes
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[1];
if(c==1) swap q[0], q[1];
measure q[0] -> c[0];
