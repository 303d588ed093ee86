// qBraid 0.13.0 takes a tape from qml.map_wires, which the form calls, for a QUBO as well.
// tags: bug, converter, qasm2
// route: pennylane+convert,to=qiskit,by=qbraid,form=labels
// expect: 1 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
x q[0];
