// ^ is a power, and binds more tightly than * and +: the angle is pi/3.
// tags: language, qasm2
// expect: 0 = 3/4, 1 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
rx((2*3^2+1)*pi/57) q[0];
measure q -> c;
