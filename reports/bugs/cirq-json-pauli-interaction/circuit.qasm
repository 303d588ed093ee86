// Lifted from corpus/classes/cirq/PauliInteractionGate, with its operations [2] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate g_PauliInteractionGate q0, q1 {
  h q0;
  x q0;
  sx q1;
  cp(7.696902001294994) q0, q1;
  x q0;
  h q0;
  sxdg q1;
}
qreg q[2];
g_PauliInteractionGate q[1], q[0];
