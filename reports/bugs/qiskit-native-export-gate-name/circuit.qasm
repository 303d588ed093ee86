OPENQASM 3.0;
include "stdgates.inc";
@qdiff multiplexed_rotation {"axis": "z", "angles": [0.0]}
gate multiplexed_rotation q0 {
}
qubit[1] q;
multiplexed_rotation q[0];
