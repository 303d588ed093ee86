// PyZX 0.10.9: its reader takes the e of an exponent for a variable.
// tags: bug, qiskit, qasm2
// route: qiskit+pyzx
// expect: 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(1.0e-07) q[0];
