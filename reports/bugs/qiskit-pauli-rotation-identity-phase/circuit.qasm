OPENQASM 3.0;
include "stdgates.inc";
@qdiff pauli_rotation {"pauli": "I", "angle": 3.141592653589793}
gate pauli_rotation q0 {
  gphase(-pi/2);
}
qubit[1] q;
pauli_rotation q[0];
