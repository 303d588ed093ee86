// Qiskit 2.6.3's dumps_experimental writes the angle of a gate's first call into its definition.
// tags: bug, qiskit, qasm2
// route: qiskit+qasm3_experimental
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
rxx(pi/4) q[0],q[1];
rxx(3*pi/4) q[0],q[1];
measure q -> c;
