// A loop with a step, one that runs backwards, and one over a set.
// tags: language, qasm3
// expect: 01011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[5] c;
for int i in [0:2:4] { x q[i]; }
for int i in [3:-1:2] { cx q[i + 1], q[i]; }
for int i in {4, 1} { x q[i]; }
c = measure q;
