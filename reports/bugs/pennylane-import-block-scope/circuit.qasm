OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q0;
int v0 = 0;
if (1) {
  int v0 = 1;
}
x q0[v0];
