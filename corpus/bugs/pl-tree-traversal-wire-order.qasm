// PennyLane 0.42.3's tree traversal mixes up wires that are first used out of order.
// tags: bug, pennylane, dynamic, qasm2
// route: pennylane
// expect: 100 = 1/2, 110 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[3];
ry(pi/3) q[0];
x q[2];
reset q[0];
h q[1];
measure q[0] -> c[0];
measure q[1] -> c[1];
measure q[2] -> c[2];
