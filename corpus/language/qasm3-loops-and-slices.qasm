// A range includes its end, and an alias names a slice.
// tags: language, qasm3
// expect: 1011 = 1
OPENQASM 3.0;
include "stdgates.inc";
const int n = 4;
qubit[n] q;
bit[n] c;
let tail = q[2:3];
x q[0];
for int i in [0:n - 2] { cx q[i], q[i + 1]; }
x tail[0];
c = measure q;
