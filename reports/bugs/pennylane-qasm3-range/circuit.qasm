OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
for int v0 in [0:0] {
  rx(1) q0;
}
