// PennyLane 0.45.1's defer_measurements orders the controls at random. Eight are hardly ever in one order twice.
// tags: bug, pennylane, qasm2, dynamic
// route: pennylane+defer_measurements
// expect: 00000000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[1];
creg c[8];
measure q[0] -> c[0];
measure q[0] -> c[1];
measure q[0] -> c[2];
measure q[0] -> c[3];
measure q[0] -> c[4];
measure q[0] -> c[5];
measure q[0] -> c[6];
measure q[0] -> c[7];
if (c == 2) h q[0];
