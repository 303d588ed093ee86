// PennyLane 0.45.1's exporter measures the wrong qubits under measure_all=False.
// tags: bug, pennylane, qasm2
// route: pennylane+qasm2,measure_all=false
// expect: 10 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
x q[1];
