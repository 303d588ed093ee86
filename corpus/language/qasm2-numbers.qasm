// Ways to write a real number. The angles are pi, pi/2 and 0.
// tags: language, qasm2
// expect: 001 = 1/2, 011 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
rx(31.41592653589793e-1) q[0];
rx(.25*2.*pi) q[1];
rx(1.0E+2 - 100) q[2];
measure q -> c;
