OPENQASM 3.0;
include "stdgates.inc";
@qdiff permutation {"sources": [0, 2, 1]}
gate permutation q0, q1, q2 {
  swap q1, q2;
}
qubit[3] q;
permutation q[2], q[1], q[0];
permutation q[2], q[1], q[0];
