// crx on a tilted target, with its control in an interferometer that shows phases.
// tags: gate, qasm2
// expect: 00 = 0.715970649232, 01 = 0.207072270266, 10 = 0.074373234518, 11 = 0.002583845984
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
ry(pi/3) q[0];
rz(pi/6) q[0];
h q[1];
crx(0.7) q[1], q[0];
t q[1];
h q[1];
measure q -> c;
