// The control starts on q[0] and ends on q[1]. The target stays on q[2].
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
swap q[0], q[1];
cp(pi/2) q[1], q[2];
