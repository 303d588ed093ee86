// One cx has become a ch.
OPENQASM 2.0;
include "qelib1.inc";
qreg a[2];
qreg total[2];
creg sum[2];
ccx a[0], a[1], total[1];
cx a[0], total[0];
ch a[1], total[0];
measure total -> sum;
