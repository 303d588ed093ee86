// U and CX need no include.
// tags: language, qasm2
// expect: 001 = 3/4, 111 = 1/4
OPENQASM 2.0;
qreg q[3];
creg c[3];
U(pi, 0, pi) q[0];
U(pi/3, 0.4, 0.9) q[1];
CX q[1], q[2];
measure q -> c;
