// PennyLane 0.45.1's adjoint_metric_tensor crashes on a BasisState.
// tags: bug, pennylane, qasm3
// expect: 0 = 0.938791280945, 1 = 0.061208719055
// route: pennylane
OPENQASM 3.0;
include "stdgates.inc";
@qdiff basis_state {"bits": [0]}
gate basis_state q0 {
}
input float a;
qubit[1] q;
basis_state q[0];
rx(a) q[0];
// qdiff: observable Z0
// qdiff: gradient at a=0.5
