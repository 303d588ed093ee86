OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(1.07) q[0];
