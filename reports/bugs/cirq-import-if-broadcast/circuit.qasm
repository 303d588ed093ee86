OPENQASM 2.0;
include "qelib1.inc";
qreg q0[2];
creg c0[1];
creg c1[2];
measure q0[0] -> c0[0];
if (c0 == 0) x q0;
measure q0 -> c1;
