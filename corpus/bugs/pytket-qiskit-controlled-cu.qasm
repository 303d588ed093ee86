// pytket-qiskit 0.79.0: qiskit_to_tk crashes on cu under a control.
// tags: bug, converter, qasm3
// route: qiskit+modifiers+convert,to=pytket,by=pytket
// expect: 000 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] q;
ctrl @ cu(1, 0, 0, 0) q[0], q[1], q[2];
