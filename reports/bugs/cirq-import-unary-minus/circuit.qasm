OPENQASM 2.0;
include "qelib1.inc";
qreg q0[1];
ry(pi/-2*2) q0[0];
