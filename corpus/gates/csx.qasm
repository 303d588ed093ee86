// csx on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.499209109209, 01 = 0.265955933736, 10 = 0.234044066264, 11 = 0.000790890791
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
csx q[1], q[0];
t q[1];
h q[1];
measure q -> c;
