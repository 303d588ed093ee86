// Every gate on one qubit, each where it changes the outcomes.
// tags: mixed, qasm2
// expect: 000 = 0.134823957494, 001 = 0.0327541206967, 010 = 0.0494907845354, 011 = 0.0393519534978
// expect: 100 = 0.160850082299, 101 = 0.351926638185, 110 = 0.0984492215265, 111 = 0.132353241766
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
t q[0];
sx q[1];
y q[2];
cx q[0], q[1];
u2(0.4, -1.1) q[0];
sdg q[1];
s q[2];
h q[2];
id q[1];
rx(0.8) q[1];
tdg q[2];
cx q[2], q[0];
z q[0];
sxdg q[0];
p(0.7) q[1];
x q[1];
u(1.2, 0.5, -0.9) q[2];
cz q[1], q[2];
rz(-1.4) q[0];
u1(1.9) q[2];
u3(0.6, 1.7, 2.3) q[1];
h q[0];
rx(-1.0) q[2];
measure q -> c;
