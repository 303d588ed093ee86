// A GHZ state of 4 qubits.
// tags: algorithm, ghz, qasm3
// expect: 0000 = 1/2, 1111 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
h q[0];
for int i in [0:2] { cx q[i], q[i + 1]; }
c = measure q;
