OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
bit[2] c;
c[0] = measure q[0];
if (c[0]) {
  ctrl @ cz q[0], q[1], q[2];
}
c[1] = measure q[2];
