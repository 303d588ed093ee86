// PennyLane 0.45.1's importer leaves out the end of a range.
// tags: bug, pennylane, qasm3
// route: pennylane+import
// expect: 001 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q0;
qubit q1;
qubit q2;
bit[3] c;
for int i in [0:2] { rx(pi/3) q0;
}
c[0] = measure q0;
c[1] = measure q1;
c[2] = measure q2;
