// PennyLane 0.45.1's importer goes on past a return.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
def early(qubit a) -> int {
  return 1;
  x a;
}
qubit q;
int i = early(q);
