// A subroutine returns a measured bit, which picks a branch.
// tags: language, dynamic, qasm3
// expect: 01 = 3/4, 11 = 1/4
OPENQASM 3.0;
include "stdgates.inc";
def flip_and_read(qubit a) -> bit {
  bit b;
  x a;
  b = measure a;
  return b;
}
qubit[2] q;
bit[2] c;
c[0] = flip_and_read(q[0]);
if (c[0] == 1) { ry(π/3) q[1]; } else { x q[1]; }
c[1] = measure q[1];
