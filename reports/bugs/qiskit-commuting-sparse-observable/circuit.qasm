OPENQASM 3.0;
include "stdgates.inc";
@qdiff pauli_rotation {"pauli": "I", "angle": 0.0}
gate pauli_rotation q0 {
  gphase(0);
}
qubit[2] q;
ctrl @ pauli_rotation q[0], q[1];
