// cry on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.580832581082, 01 = 0.000295138974, 10 = 0.181187489501, 11 = 0.237684790443
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
cry(-1.9) q[1], q[0];
t q[1];
h q[1];
measure q -> c;
