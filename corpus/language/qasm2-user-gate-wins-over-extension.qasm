// A file's own rzz wins over the one that Qiskit adds to qelib1.inc.
// tags: language, convention, qasm2
// expect: 10 = 1
OPENQASM 2.0;
include "qelib1.inc";
gate rzz(t) a, b { rx(t) b; }
qreg q[2];
creg c[2];
rzz(pi) q[0], q[1];
measure q -> c;
