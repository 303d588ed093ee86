// Cirq 1.7.0's drop_diagonal_before_measurement drops a phase in front of a loop.
// tags: bug, cirq, dynamic, qasm3
// expect: 10 = 1
// route: cirq+drop_diagonal_before_measurement
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[0];
z q[0];
x q[1];
c[0] = measure q[1];
while (c[0]) {
  h q[0];
  x q[1];
  c[0] = measure q[1];
}
c[1] = measure q[0];
