OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[1] c;
c[0] = measure q[0];
if (c == 1) {
} else {
  cx q[2], q[0];
}
