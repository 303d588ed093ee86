// Cirq 1.7.0's CPhaseGaugeTransformerMM deletes a conditional gate that shares a moment with a CZ.
// tags: bug, cirq, dynamic, qasm2
// expect: 1 1 = 1
// route: cirq+CPhaseGaugeTransformerMM
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
creg d[1];
x q[0];
measure q[0] -> c[0];
if(c==1) x q[1];
cz q[0],q[2];
measure q[1] -> d[0];
