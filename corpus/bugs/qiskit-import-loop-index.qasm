// Qiskit 2.6.3's OpenQASM 3 importer raises TypeError on a loop variable that indexes qubits.
// tags: bug, qiskit, qasm3
// route: qiskit+import
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[3] c;
for int i in [0:1] { x q[i]; }
c = measure q;
