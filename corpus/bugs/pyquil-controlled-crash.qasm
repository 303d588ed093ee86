// pyQuil 4.22.0's NumPy simulator crashes on CONTROLLED.
// tags: bug, pyquil, qasm2
// route: pyquil+modifiers
// expect: 00 = 1/2, 10 = 1/8, 11 = 3/8
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[1];
cry(2*pi/3) q[1],q[0];
measure q[0] -> c[0];
measure q[1] -> c[1];
