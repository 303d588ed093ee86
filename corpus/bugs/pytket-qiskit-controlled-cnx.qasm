// pytket-qiskit 0.79.0: tk_to_qiskit crashes on a CnX under a further control.
// tags: bug, converter, qasm3
// route: pytket+modifiers+convert,to=qiskit,by=pytket
// expect: 000 = 1
OPENQASM 3.0;
include "stdgates.inc";
@qdiff multi_controlled {"gate": "x", "values": [1], "angles": [], "targets": 1, "work": 0, "dirty": false}
gate cnx a, b { cx a, b; }
qubit[3] q;
ctrl @ cnx q[2], q[1], q[0];
