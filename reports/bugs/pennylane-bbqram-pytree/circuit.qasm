// Lifted from corpus/classes/pennylane/SelectOnlyQRAM, with its operations [2] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate g_SelectOnlyQRAM q0, q1, q2, q3 {
  x q0;
  x q1;
  ccx q0, q1, q3;
  x q0;
  x q1;
  x q0;
  ccx q0, q1, q2;
  ccx q0, q1, q3;
  x q0;
  x q1;
  ccx q0, q1, q2;
  x q1;
}
qreg q[4];
g_SelectOnlyQRAM q[0], q[1], q[2], q[3];
