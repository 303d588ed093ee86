// Aer 0.18.4 misreads a UCGate whose blocks do not depend on every control.
// tags: bug, qiskit, qasm3
// expect: 00 = 1/2, 10 = 1/2
// route: qiskit
OPENQASM 3.0;
include "stdgates.inc";
@qdiff select {"controls": 1, "targets": 1, "cases": [["h", [0], []], ["h", [0], []]], "work": 0}
gate select q0, q1 {
  negctrl @ h q0, q1;
  ctrl @ h q0, q1;
}
qubit[2] q;
select q[0], q[1];
