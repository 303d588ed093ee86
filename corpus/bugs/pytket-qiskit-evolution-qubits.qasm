// pytket-qiskit 0.79.0: qiskit_to_tk crashes on an evolution of the second qubit.
// tags: bug, converter, qasm3
// route: qiskit+convert,to=pytket,by=pytket
// expect: 00 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["Z", 1.0]], "time": 0.5}
gate evolution a {
  rz(1) a;
}
qubit[2] q;
evolution q[1];
