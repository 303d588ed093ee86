// Lifted from corpus/classes/qiskit/Initialize, with its operations [0] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate initialize q0, q1, q2 {
  x q0;
  x q1;
  h q1;
  h q2;
  s q2;
}
qreg q[3];
reset q[2];
reset q[1];
reset q[0];
initialize q[2], q[1], q[0];
