// pytket 2.18.5's exporter writes an assignment into OpenQASM 2.
// tags: bug, pytket, dynamic, qasm3
// route: pytket+qasm2
// expect: 101 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[3] c;
x q[0];
c[0] = measure q[0];
c[1] = measure q[1];
c[2] = c[0] ^ c[1];
