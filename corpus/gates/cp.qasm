// cp on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.640165042945, 01 = 0.249986674385, 10 = 0.109834957055, 11 = 0.000013325615
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
cp(-0.8) q[1], q[0];
t q[1];
h q[1];
measure q -> c;
