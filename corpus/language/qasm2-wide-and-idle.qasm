// Two active qubits on a device of 127.
// tags: language, wide, qasm2
// expect: 01 = 3/4, 11 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[127];
creg c[2];
x q[113];
ry(pi/3) q[62];
barrier q;
measure q[113] -> c[0];
measure q[62] -> c[1];
