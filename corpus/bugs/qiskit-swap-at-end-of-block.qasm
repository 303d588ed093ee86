// OptimizeSwapBeforeMeasure deletes a swap at the end of an if.
// tags: bug, qiskit, qasm3, dynamic
// expect: 00 = 0.5, 01 = 0.5
// route: qiskit+OptimizeSwapBeforeMeasure
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[1];
c[1] = measure q[0];
if (!c[1]) {
  swap q[1], q[0];
}
c[0] = measure q[0];
