// A gate on two registers pairs them up; a single qubit is repeated for each.
// tags: language, qasm2
// expect: 01 01 = 3/4, 10 01 = 1/4
OPENQASM 2.0;
include "qelib1.inc";
qreg a[2];
qreg b[2];
qreg coin[1];
creg low[2];
creg high[2];
x a[0];
cx a, b;
ry(pi/3) coin;
cx coin[0], b;
measure a -> low;
measure b -> high;
