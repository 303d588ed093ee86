// pyQuil 4.22.0's NumPy simulator ignores DAGGER.
// tags: bug, pyquil, qasm2
// route: pyquil+modifiers
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
h q[0];
s q[0];
sdg q[0];
h q[0];
measure q[0] -> c[0];
