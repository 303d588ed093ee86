// StarPreRouting raises IndexError on an if with no qubits.
// tags: bug, qiskit, qasm3, dynamic
// expect: 0 = 1
// route: qiskit+StarPreRouting
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
c = measure q;
if (c == 1) {
}
if (c == 0) {
}
