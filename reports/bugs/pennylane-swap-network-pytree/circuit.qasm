// Lifted from corpus/classes/pennylane/TwoLocalSwapNetwork, with its operations [3] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate g_FermionicSWAP q0, q1 {
  cx q0, q1;
  crx(pi) q1, q0;
  cx q0, q1;
  p(pi/2) q0;
  p(pi/2) q1;
}
gate g_TwoLocalSwapNetwork q0, q1, q2 {
  g_FermionicSWAP q0, q1;
  g_FermionicSWAP q1, q2;
  g_FermionicSWAP q0, q1;
}
qreg q[3];
g_TwoLocalSwapNetwork q[2], q[0], q[1];
