// At most three tosses of a coin, which stop at the first 1.
// tags: dynamic, qasm3
// expect: 0 = 1/8, 1 = 7/8
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
for int i in [1:3] {
  h q[0];
  c[0] = measure q[0];
  if (c[0]) { break; }
}
