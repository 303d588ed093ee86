// A GHZ state of 16 qubits.
// tags: algorithm, ghz, wide, qasm3
// expect: 0000000000000000 = 1/2, 1111111111111111 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[16] q;
bit[16] c;
h q[0];
for int i in [0:14] { cx q[i], q[i + 1]; }
c = measure q;
