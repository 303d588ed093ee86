// Each of the six functions. The angles are pi/3, pi and pi.
// tags: language, qasm2
// expect: 110 = 3/4, 111 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi*sin(pi/6)/(1 + cos(pi/3))) q[0];
ry(pi*tan(pi/4)) q[1];
ry(sqrt(exp(2*ln(pi)))) q[2];
measure q -> c;
