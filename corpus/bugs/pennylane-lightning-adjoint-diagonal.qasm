// After a diagonal gate, lightning.qubit's adjoint gradient is that of another gate's angle.
// tags: bug, pennylane, qasm3
// expect: 00 = 1/2, 10 = 1/2
// route: pennylane:lightning.qubit
OPENQASM 3.0;
include "stdgates.inc";
@qdiff diagonal {"phases": [0.0, 0.0]}
gate diagonal q0 {
}
input float a;
qubit[2] q;
diagonal q[0];
rx(a) q[0];
rx(pi/2) q[1];
// qdiff: observable Z1
// qdiff: gradient at a=0
