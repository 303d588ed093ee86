// Lifted from corpus/classes/cirq/WaitGate, with its operations [2] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate g_WaitGate q0, q1 {
  id q0;
  id q1;
}
qreg q[2];
g_WaitGate q[1], q[0];
