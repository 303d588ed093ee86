// cu1 on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.640165042945, 01 = 0.063476463588, 10 = 0.109834957055, 11 = 0.186523536412
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
cu1(1.3) q[1], q[0];
t q[1];
h q[1];
measure q -> c;
