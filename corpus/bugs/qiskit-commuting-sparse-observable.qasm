// Qiskit 2.6.3's FindCommutingPauliEvolutions crashes on an evolution of a SparseObservable.
// tags: bug, qiskit, qasm3
// expect: 00 = 1
// route: qiskit+modifiers+Commuting2qGateRouter
OPENQASM 3.0;
include "stdgates.inc";
@qdiff evolution {"terms": [["I", 1.0]], "time": 0.0}
gate evolution q0 {
  gphase(0);
}
qubit[2] q;
ctrl @ evolution q[0], q[1];
