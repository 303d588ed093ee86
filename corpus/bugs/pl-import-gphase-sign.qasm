// PennyLane 0.45.1's importer gives gphase the opposite sign.
// tags: bug, pennylane, modifier, qasm3
// route: pennylane+import
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit q;
h q;
s q;
ctrl @ gphase(pi/2) q;
h q;
