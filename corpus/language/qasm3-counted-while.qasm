// A while loop on a counter makes four turns of pi/6.
// tags: language, qasm3
// expect: 00 = 1/4, 01 = 3/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
int n = 0;
while (n < 4) {
  ry(pi/6) q[0];
  n += 1;
}
c = measure q;
