// A loop on a fair coin runs an odd number of times with probability 1/3.
// tags: language, dynamic, qasm3
// expect: 00 = 2/3, 10 = 1/3
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[0];
c[0] = measure q[0];
while (c[0]) {
  x q[1];
  reset q[0];
  h q[0];
  c[0] = measure q[0];
}
c[1] = measure q[1];
