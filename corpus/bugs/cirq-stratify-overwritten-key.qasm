// Cirq 1.7.0's stratified_circuit lets a conditional gate read an earlier record of its key.
// tags: bug, cirq, dynamic, qasm3
// expect: 00 = 1/2, 01 = 1/2
// route: cirq+stratified_circuit
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[0];
c[1] = measure q[0];
c[1] = measure q[1];
if (c[1]) {
  h q[1];
} else {
  h q[0];
  h q[0];
}
c[0] = measure q[0];
