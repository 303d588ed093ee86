// PennyLane 0.45.1's cancel_inverses crashes on a double adjoint before a rotation's adjoint.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+cancel_inverses
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
inv @ inv @ h q;
inv @ rx(1) q;
