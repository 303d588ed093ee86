// A gate may have an empty body, and an empty list of parameters.
// tags: language, qasm2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
gate nothing a { }
gate flip() a { x a; }
qreg q[2];
creg c[2];
flip() q[0];
nothing q[1];
measure q -> c;
