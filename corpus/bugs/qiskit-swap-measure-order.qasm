// Qiskit 2.6.3: OptimizeSwapBeforeMeasure changes the order of the measurements into one bit.
// tags: bug, qiskit, qasm2
// route: qiskit+OptimizeSwapBeforeMeasure
// expect: 00000000 = 1
OPENQASM 2.0;
include "qelib1.inc";
qreg q[2];
creg c[8];
// The order is a set's, so there are enough of them that hardly any process keeps it.
x q[1];
swap q[0], q[1];
measure q[0] -> c[0]; measure q[0] -> c[0]; measure q[1] -> c[0];
measure q[0] -> c[1]; measure q[0] -> c[1]; measure q[1] -> c[1];
measure q[0] -> c[2]; measure q[0] -> c[2]; measure q[1] -> c[2];
measure q[0] -> c[3]; measure q[0] -> c[3]; measure q[1] -> c[3];
measure q[0] -> c[4]; measure q[0] -> c[4]; measure q[1] -> c[4];
measure q[0] -> c[5]; measure q[0] -> c[5]; measure q[1] -> c[5];
measure q[0] -> c[6]; measure q[0] -> c[6]; measure q[1] -> c[6];
measure q[0] -> c[7]; measure q[0] -> c[7]; measure q[1] -> c[7];
