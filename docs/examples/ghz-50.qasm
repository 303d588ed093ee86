OPENQASM 3.0;
include "stdgates.inc";
qubit[50] q;
bit[50] c;
h q[0];
for int i in [0:48] { cx q[i], q[i + 1]; }
c = measure q;
