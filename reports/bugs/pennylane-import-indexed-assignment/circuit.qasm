OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[2] c;
c[1] = 1;
if (c == 2) {
  h q[0];
}
