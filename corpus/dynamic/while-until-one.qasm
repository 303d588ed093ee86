// A loop that ends with probability 3/4 a pass runs an odd number of times in 4 of 5 runs.
// tags: dynamic, qasm3
// expect: 01 = 1/5, 11 = 4/5
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
c[0] = measure q[0];
while (!c[0]) {
  x q[1];
  ry(2*pi/3) q[0];
  c[0] = measure q[0];
}
c[1] = measure q[1];
