// The last register stands leftmost, and a bit that is never written is 0.
// tags: language, qasm2
// expect: 100 0 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg a[1];
qreg b[2];
creg low[1];
creg high[3];
x b[0];
measure a[0] -> low[0];
measure b[0] -> high[2];
measure b[1] -> high[0];
