// Arithmetic and bit operators on variables pick the qubits: 1, 4 and 3.
// tags: language, qasm3
// expect: 11010 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[5] q;
bit[5] c;
int n = 7;
n += 4;
x q[n % 5];
uint[4] mask = 6;
mask = (mask << 1) & 5;
x q[mask];
x q[mask ^ 7];
c = measure q;
