// Qiskit 2.6.3: translation_method="synthesis" fails on a user's gate.
// tags: bug, qiskit, qasm2
// route: qiskit+modifiers+transpile,translation=synthesis
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
gate flip q0 {
  h q0;
}
qreg q[1];
flip q[0];
