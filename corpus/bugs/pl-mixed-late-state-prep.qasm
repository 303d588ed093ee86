// default.mixed crashes on a StatePrep that is not the first operation.
// tags: bug, pennylane, qasm3
// expect: 00 = 1/2, 10 = 1/2
// route: pennylane:default.mixed
OPENQASM 3.0;
include "stdgates.inc";
@qdiff state {"amplitudes": [[1.0, 0.0], [0.0, 0.0]]}
gate state q0 {
}
qubit[2] q;
h q[1];
state q[0];
