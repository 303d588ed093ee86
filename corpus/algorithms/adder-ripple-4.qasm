// A ripple-carry adder of 4 bits works out 11 + 6 and 11 + 7 at once.
// tags: algorithm, adder, wide, qasm2
// expect: 10001 = 1/2, 10010 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
gate majority low, b, a { cx a, b; cx a, low; ccx low, b, a; }
gate unmajority low, b, a { ccx low, b, a; cx a, low; cx low, b; }
qreg carry[1];
qreg a[4];
qreg b[5];
creg sum[5];
x a[0];
x a[1];
x a[3];
x b[1];
x b[2];
h b[0];
majority carry[0], b[0], a[0];
majority a[0], b[1], a[1];
majority a[1], b[2], a[2];
majority a[2], b[3], a[3];
cx a[3], b[4];
unmajority a[2], b[3], a[3];
unmajority a[1], b[2], a[2];
unmajority a[0], b[1], a[1];
unmajority carry[0], b[0], a[0];
measure b -> sum;
