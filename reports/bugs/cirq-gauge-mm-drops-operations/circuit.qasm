OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[2] c;
h q[0];
c[0] = measure q[0];
if (c[0]) {
  h q[1];
}
cz q[0], q[2];
c[1] = measure q[1];
