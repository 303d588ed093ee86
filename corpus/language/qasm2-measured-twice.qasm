// One qubit is measured into two bits, which agree.
// tags: language, qasm2
// expect: 000 = 3/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[3];
ry(pi/3) q[0];
measure q[0] -> c[0];
measure q[0] -> c[1];
