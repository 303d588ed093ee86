// A ripple-carry adder of 2 bits works out 3 + 2 and 3 + 3 at once.
// tags: algorithm, adder, qasm2
// expect: 101 = 1/2, 110 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
gate majority low, b, a { cx a, b; cx a, low; ccx low, b, a; }
gate unmajority low, b, a { ccx low, b, a; cx a, low; cx low, b; }
qreg carry[1];
qreg a[2];
qreg b[3];
creg sum[3];
x a[0];
x a[1];
x b[1];
h b[0];
majority carry[0], b[0], a[0];
majority a[0], b[1], a[1];
cx a[1], b[2];
unmajority a[0], b[1], a[1];
unmajority carry[0], b[0], a[0];
// qdiff: assert zero carry
// qdiff: assert a == 3
// qdiff: assert b in {5, 6}
measure b -> sum;
