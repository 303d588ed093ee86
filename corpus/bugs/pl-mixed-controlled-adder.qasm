// Decomposing a controlled Adder gives a wrong relative phase.
// tags: bug, pennylane, qasm3
// expect: 000 = 0.5, 101 = 0.5
// route: pennylane:default.mixed+modifiers
OPENQASM 3.0;
include "stdgates.inc";
@qdiff constant_adder {"width": 2, "constant": -2}
gate constant_adder q0, q1 {
  x q0;
}
qubit[3] q;
h q[2];
inv @ ctrl @ constant_adder q[2], q[0], q[1];
