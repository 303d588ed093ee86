OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[1];
creg d[1];
measure q -> c;
if (c == 2) h q[0];
measure q -> d;
