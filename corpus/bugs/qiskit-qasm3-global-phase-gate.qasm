// Qiskit 2.6.3's qasm3.dumps defines GlobalPhaseGate as a gate on no qubits, which is invalid.
// tags: bug, qiskit, modifier, qasm3
// route: qiskit+modifiers+qasm3
// expect: 1 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
bit[1] c;
x q[0];
inv @ gphase(pi/3);
c = measure q;
