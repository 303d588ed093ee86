// Qiskit 2.5.0 drops X rotations that merge to a negative angle, if there is an sx too.
// tags: bug, qiskit, qasm2
// route: qiskit+transpile,level=2
// expect: 01 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
sx q[0];
sx q[0];
rx(-pi/4) q[1];
cx q[0],q[1];
rx(-3*pi/4) q[1];
measure q -> c;
