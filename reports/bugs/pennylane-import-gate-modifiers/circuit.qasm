OPENQASM 3.0;
include "stdgates.inc";
gate g0 a0 {
  ry(1) a0;
}
qubit q0;
inv @ g0 q0;
