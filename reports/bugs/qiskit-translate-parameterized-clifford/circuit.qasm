OPENQASM 3.0;
include "stdgates.inc";
@qdiff clifford {"width": 1, "word": []}
gate clifford q0 {
}
qubit[1] q;
clifford q[0];
