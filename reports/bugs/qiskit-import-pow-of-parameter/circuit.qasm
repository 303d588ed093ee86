OPENQASM 3.0;
include "stdgates.inc";
gate g0(p0) a0, a1 {
  pow(0) @ crx(p0) a0, a1;
}
