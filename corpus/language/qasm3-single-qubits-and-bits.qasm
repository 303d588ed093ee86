// Qubits and bits that are no registers.
// tags: language, qasm3
// expect: 0 1 = 3/4, 1 1 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
qubit a;
qubit b;
bit first;
bit second;
x a;
cry(pi/3) a, b;
first = measure a;
second = measure b;
