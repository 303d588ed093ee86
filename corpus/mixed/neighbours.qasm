// Gates stand on both sides of a control, a target, a swap and a barrier, and before a measurement.
// tags: mixed, qasm2
// expect: 0000 = 0.0516823501534, 0001 = 0.0518998774191, 0010 = 0.0475903657162, 0011 = 0.052686186233
// expect: 0100 = 0.000608779536343, 0101 = 0.0295457123904, 0110 = 0.115846672906, 0111 = 0.035119706062
// expect: 1000 = 0.182659711903, 1001 = 0.0476647635871, 1010 = 0.00794292227214, 1011 = 0.0578738227156
// expect: 1100 = 0.064167497467, 1101 = 0.0717713075431, 1110 = 0.029501700045, 1111 = 0.15343862405
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
creg c[4];
ry(1.4) q[0];
s q[1];
ry(1.1) q[1];
cx q[0], q[2];
swap q[1], q[3];
h q[1];
cx q[1], q[0];
ry(0.7) q[1];
rz(0.8) q[0];
cx q[0], q[3];
rz(0.5) q[0];
x q[3];
cx q[0], q[3];
t q[3];
cx q[0], q[3];
rx(0.9) q[0];
h q[2];
cx q[2], q[1];
h q[2];
t q[1];
swap q[1], q[2];
s q[1];
barrier q;
rx(0.6) q[1];
cx q[2], q[3];
t q[0];
h q[0];
ry(1.2) q[2];
swap q[2], q[3];
cz q[0], q[3];
barrier q[0];
t q[1];
measure q -> c;
