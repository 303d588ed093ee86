OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q0;
for int v0 in [0:0] {
  x q0[v0];
}
