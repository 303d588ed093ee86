// Angles that are zero, tiny, right, negative, large or a full turn.
// tags: mixed, qasm2
// expect: 000 = 0.0949139994149, 001 = 0.263225006886, 010 = 0.0704990800553, 011 = 0.00228933656966
// expect: 100 = 0.066836652762, 101 = 0.226907038538, 110 = 0.0784280986597, 111 = 0.196900787115
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(0.9) q[0];
ry(1.3) q[1];
ry(2.1) q[2];
crz(2*pi) q[0], q[1];
rx(pi/2) q[0];
rz(-2.5) q[1];
rx(0) q[2];
cp(pi/2) q[1], q[2];
ry(2*pi) q[1];
rx(0.0004) q[1];
cry(4.4) q[2], q[0];
rz(7.5) q[2];
crx(0) q[0], q[1];
cp(0.0003) q[0], q[2];
rzz(-pi) q[0], q[1];
ry(pi) q[0];
u3(0, 0, 0.7) q[0];
cu3(1.1, 0, 0) q[0], q[2];
h q[2];
rx(-3.9) q[1];
h q[0];
measure q -> c;
