// PennyLane 0.45.1's merge_rotations crashes on two different controlled gates.
// tags: bug, pennylane, qasm2
// route: pennylane+merge_rotations
// expect: 00 = 1/2, 01 = 0.340589438619, 11 = 0.159410561381
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[2];
h q[0];
cp(0.6) q[0],q[1];
cu3(1.2,0.3,0.5) q[0],q[1];
measure q[0] -> c[0];
measure q[1] -> c[1];
