OPENQASM 3.0;
include "stdgates.inc";
@qdiff pauli_rotation {"pauli": "III", "angle": 0.0}
gate pauli_rotation q0, q1, q2 {
  gphase(0);
}
qubit[3] q;
pauli_rotation q[2], q[0], q[1];
