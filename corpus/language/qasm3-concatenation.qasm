// An alias joins two registers.
// tags: language, qasm3
// expect: 01 10 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] a;
qubit[2] b;
bit[2] low;
bit[2] high;
let both = a ++ b;
x both[1];
cx both[1], both[2];
low = measure a;
high = measure b;
