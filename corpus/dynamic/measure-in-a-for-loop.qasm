// Each pass copies a measured bit, flipped, onto the next qubit.
// tags: dynamic, qasm3
// expect: 0101 = 1/4, 1010 = 3/4
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
ry(pi/3) q[0];
for int i in [0:2] {
  c[i] = measure q[i];
  if (!c[i]) { x q[i + 1]; }
}
c[3] = measure q[3];
