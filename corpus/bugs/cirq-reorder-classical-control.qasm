// A CZ gate set that does not preserve moments moves a conditional gate ahead of its measurement.
// tags: bug, cirq, qasm3, dynamic
// expect: 0 = 1
// route: cirq+optimize_for_target_gateset,gateset=cz_reordered
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[1] c;
c[0] = measure q[0];
if (c == 1) {
} else {
  cx q[2], q[1];
  x q[0];
}
