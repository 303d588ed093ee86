// A bit string has its bit 0 on the right.
// tags: language, qasm3
// expect: 1101 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
const bit[4] pattern = "1101";
for int i in [0:3] {
  if (pattern[i]) { x q[i]; }
}
c = measure q;
