// A state is teleported and then unprepared, so that it always reads 0.
// tags: algorithm, teleportation, dynamic, qasm2
// expect: 0 0 0 = 1/4, 0 0 1 = 1/4, 0 1 0 = 1/4, 0 1 1 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg phase[1];
creg flip[1];
creg result[1];
ry(pi/3) q[0];
t q[0];
h q[1];
cx q[1], q[2];
// qdiff: assert entangled q[1], q[2]
// qdiff: assert separable q[0], q[1]
cx q[0], q[1];
h q[0];
measure q[0] -> phase[0];
measure q[1] -> flip[0];
if (flip == 1) x q[2];
if (phase == 1) z q[2];
// qdiff: assert state q[2] = cos(pi/6)|0> + sin(pi/6)*exp(im*pi/4)|1>
rz(-pi/4) q[2];
ry(-pi/3) q[2];
// qdiff: assert zero q[2]
measure q[2] -> result[0];
