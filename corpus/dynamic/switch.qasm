// A switch on two measured bits, with a case of two values and a default.
// tags: dynamic, qasm3
// expect: 0010 = 3/8, 0101 = 1/8, 1000 = 3/8, 1011 = 1/8
OPENQASM 3.0;
include "stdgates.inc";
qubit[4] q;
bit[4] c;
ry(pi/3) q[0];
h q[1];
c[0] = measure q[0];
c[1] = measure q[1];
switch (uint[2](c[0:1])) {
  case 1 { x q[2]; }
  case 0, 3 { x q[3]; }
  default { z q[2]; }
}
c[2] = measure q[2];
c[3] = measure q[3];
