// qreg, creg and the arrow of OpenQASM 2 are still allowed.
// tags: language, qasm3
// expect: 01 = 3/4, 11 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qreg q[2];
creg c[2];
x q[0];
ry(pi/3) q[1];
measure q -> c;
