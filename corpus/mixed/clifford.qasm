// Every Clifford gate, for the simulators and passes that take no other.
// tags: mixed, qasm2
// expect: 001 = 0.25, 010 = 0.25, 100 = 0.25, 111 = 0.25
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
h q[1];
y q[0];
sxdg q[0];
cx q[1], q[0];
x q[0];
sdg q[1];
cy q[0], q[1];
cx q[0], q[2];
z q[2];
cz q[2], q[1];
s q[1];
id q[1];
h q[2];
sx q[0];
swap q[1], q[0];
h q[0];
measure q -> c;
