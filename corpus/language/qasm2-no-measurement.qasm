// A circuit with no measurement is measured on all its qubits.
// tags: language, qasm2
// expect: 001 = 3/4, 011 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
x q[0];
ry(pi/3) q[1];
