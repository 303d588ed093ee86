// PennyLane 0.45.1's importer keeps a gate's qubits from its last call if they have its parameters' names.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
gate first a, b { x a; }
qubit a;
qubit b;
x b;
first b, a;
first a, b;
