// Two of four qubits are measured, into bits in another order.
// tags: language, qasm2
// expect: 100 = 3/4, 101 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
creg c[3];
x q[0];
ry(pi/3) q[1];
cx q[1], q[3];
h q[2];
measure q[3] -> c[0];
measure q[0] -> c[2];
