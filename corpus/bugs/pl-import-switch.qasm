// PennyLane 0.45.1's importer skips the last case of a switch.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
int i = 2;
switch (i) {
  case 1 { h q; }
  case 2 { x q; }
}
