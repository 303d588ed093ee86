// The bit-flip code finds and mends an error that hits q[0] a quarter of the time.
// tags: algorithm, error-correction, dynamic, qasm2
// expect: 000 00 = 3/4, 000 01 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
qreg check[2];
creg syndrome[2];
creg c[3];
ry(pi/5) q[0];
cx q[0], q[1];
cx q[0], q[2];
rx(pi/3) q[0]; // the error
cx q[0], check[0];
cx q[1], check[0];
cx q[1], check[1];
cx q[2], check[1];
measure check -> syndrome;
if (syndrome == 1) x q[0];
if (syndrome == 3) x q[1];
if (syndrome == 2) x q[2];
cx q[0], q[2];
cx q[0], q[1];
ry(-pi/5) q[0];
measure q -> c;
