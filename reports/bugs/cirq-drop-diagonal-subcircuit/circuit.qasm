OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
bit[2] c;
h q[0];
s q[0];
h q[1];
c[0] = measure q[1];
while (c[0]) {
  h q[0];
  h q[1];
  c[0] = measure q[1];
}
c[1] = measure q[0];
