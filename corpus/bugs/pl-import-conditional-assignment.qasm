// PennyLane 0.45.1's importer assigns under a condition on a measurement, whatever its outcome.
// tags: bug, pennylane, dynamic, qasm3
// route: pennylane+import
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
bit c;
int turns = 0;
c = measure q;
if (c) turns = 1;
rx(turns * pi) q;
c = measure q;
