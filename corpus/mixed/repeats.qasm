// Gates on one qubit come twice in a row, for passes that cancel or merge them.
// tags: mixed, qasm2
// expect: 000 = 0.0847993040111, 001 = 0.237184003111, 010 = 0.0470203810046, 011 = 0.317534380384
// expect: 100 = 0.00839443220229, 101 = 0.0769084366713, 110 = 0.0518014289509, 111 = 0.176357633665
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
s q[0];
s q[0];
rx(0.5) q[1];
rx(0.8) q[1];
t q[2];
t q[2];
h q[2];
h q[2];
cx q[0], q[1];
sx q[0];
sx q[0];
rz(0.7) q[1];
rz(0.6) q[1];
x q[2];
x q[2];
ry(0.4) q[2];
ry(-1.5) q[2];
cx q[1], q[2];
z q[0];
z q[0];
sdg q[1];
sdg q[1];
y q[2];
y q[2];
p(0.5) q[2];
p(0.9) q[2];
u3(0.6, 1.7, 2.3) q[0];
u3(1.1, -0.4, 0.8) q[0];
t q[1];
tdg q[1];
s q[2];
sdg q[2];
h q[1];
rx(1.0) q[2];
measure q -> c;
