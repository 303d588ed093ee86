// Lifted from corpus/classes/pennylane/ControlledQubitUnitary, with its operations [3] alone. Only that object shows the fault.
OPENQASM 3.0;
include "stdgates.inc";
gate g_QubitUnitary q0 {
  rz(0.5671732726769569) q0;
  ry(2.489174066397197) q0;
  rz(-5.009234009381216) q0;
  gphase(0.22233373796388847);
}
qubit[3] q;
negctrl @ ctrl @ g_QubitUnitary q[2], q[0], q[1];
