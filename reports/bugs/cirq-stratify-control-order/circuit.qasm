OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
c[0] = measure q[0];
if (c[0]) {
  h q[0];
}
if (c[0]) {
  h q[1];
}
h q[1];
c[1] = measure q[1];
