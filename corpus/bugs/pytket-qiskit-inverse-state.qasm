// pytket-qiskit 0.79.0: tk_to_qiskit prepares the state that the box is to undo.
// tags: bug, converter, qasm3
// route: pytket+modifiers+convert,to=qiskit,by=pytket
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff state {"amplitudes": [[0.6, 0], [0.8, 0]]}
gate state a {
  ry(1.8545904360032246) a;
}
qubit[1] q;
state q[0];
inv @ state q[0];
