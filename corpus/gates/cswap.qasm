// cswap moves a 1 from one target to the other a quarter of the time.
// tags: gate, qasm2
// expect: 001 = 3/4, 110 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
x q[0];
ry(pi/3) q[2];
cswap q[2], q[0], q[1];
measure q -> c;
