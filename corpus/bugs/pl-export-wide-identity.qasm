// PennyLane 0.45.1 exports a controlled identity as one id gate on two qubits.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+modifiers+qasm2
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[2] q;
ctrl @ id q[0], q[1];
