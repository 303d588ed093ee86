// In PennyLane 0.45.1, the adjoint of SelectPauliRot queues another decomposition than it returns.
// tags: bug, pennylane, qasm3
// expect: 1 = 1
// route: pennylane+modifiers
OPENQASM 3.0;
include "stdgates.inc";
@qdiff multiplexed_rotation {"axis": "y", "angles": [3.141592653589793]}
gate multiplexed_rotation q0 {
  ry(pi) q0;
}
qubit[1] q;
inv @ multiplexed_rotation q[0];
