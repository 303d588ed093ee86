// PennyLane 0.45.1's is_commuting says that an overlapping SWAP and CSWAP commute.
// tags: bug, pennylane, qasm2
// expect: 0000 = 1
// route: pennylane
OPENQASM 2.0;
include "qelib1.inc";
qreg q[4];
swap q[0], q[1];
cswap q[2], q[1], q[3];
