// It lacks the phase on the control.
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
crz(pi/2) q[0], q[1];
