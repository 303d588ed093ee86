OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
gate inverted_by_the_SDK q0 {
  clifford q0;
}
qubit[1] q;
inv @ inverted_by_the_SDK q[0];
