// Qiskit 2.6.3's collecting passes raise KeyError on an MCMTGate with an open control.
// tags: bug, qiskit, qasm3
// expect: 0000 = 1/2, 1000 = 1/2
// route: qiskit+modifiers+CollectCliffords
OPENQASM 3.0;
include "stdgates.inc";
@qdiff multi_controlled {"gate": "sx", "values": [0], "angles": [], "targets": 2, "work": 0, "dirty": true}
gate multi_controlled q0, q1, q2 {
  negctrl @ sx q0, q1;
  negctrl @ sx q0, q2;
}
qubit[4] q;
h q[3];
ctrl @ multi_controlled q[2], q[0], q[3], q[1];
