OPENQASM 3.0;
include "stdgates.inc";
@qdiff state {"amplitudes": [[1.0, 0.0], [0.0, 0.0]]}
gate state q0 {
}
qubit[2] q;
h q[1];
state q[0];
