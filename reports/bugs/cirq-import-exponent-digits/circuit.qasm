OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
rx(pi*10.0e-1) q[0];
