// Cirq 1.7.0: two PhasedXZGates that differ in phase are equal, and so are their controlled forms.
// tags: bug, cirq, qasm3
// route: cirq+modifiers
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff phased_xz {"angles": [1.5707963267948966, 3.141592653589793, 0.0]}
gate phased_xz q0 {
  rz(0) q0;
  rx(pi/2) q0;
  rz(pi) q0;
  gphase(3*pi/4);
}
qubit[2] q;
ctrl @ phased_xz q[1], q[0];
