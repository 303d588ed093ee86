// A full adder on all eight inputs at once: the sum counts their ones.
// tags: algorithm, adder, qasm2
// expect: 00 000 = 1/8, 01 001 = 1/8, 01 010 = 1/8, 01 100 = 1/8, 10 011 = 1/8, 10 101 = 1/8
// expect: 10 110 = 1/8, 11 111 = 1/8
OPENQASM 2.0;
include "qelib1.inc";
qreg a[3];
qreg total[2];
creg given[3];
creg sum[2];
h a;
cx a, total[0];
ccx a[0], a[1], total[1];
ccx a[0], a[2], total[1];
ccx a[1], a[2], total[1];
measure a -> given;
measure total -> sum;
