// cu3 on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.754617001564, 01 = 0.079070651189, 10 = 0.095431012539, 11 = 0.070881334708
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
cu3(0.9, -0.4, 2.1) q[1], q[0];
t q[1];
h q[1];
measure q -> c;
