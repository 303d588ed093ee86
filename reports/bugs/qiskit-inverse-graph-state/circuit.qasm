// Lifted from corpus/classes/qiskit/GraphStateGate, with its operations [3] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate graph_state q0, q1, q2 {
  h q0;
  h q1;
  h q2;
  cz q0, q1;
  cz q0, q2;
}
qreg q[3];
graph_state q[2], q[1], q[0];
