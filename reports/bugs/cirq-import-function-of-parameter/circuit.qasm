OPENQASM 2.0;
include "qelib1.inc";
gate g0(p0) a0 {
  ry(pi*cos(p0)) a0;
}
