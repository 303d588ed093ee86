// Lifted from corpus/classes/pennylane/BBQRAM, with its operations [1] alone. Only that object shows the fault.
OPENQASM 3.0;
include "stdgates.inc";
gate g_BBQRAM q0, q1, q2, q3, q4, q5 {
  swap q0, q2;
  swap q2, q3;
  h q1;
  swap q1, q2;
  cswap q3, q2, q5;
  negctrl @ swap q3, q2, q4;
  z q5;
  negctrl @ swap q3, q2, q4;
  cswap q3, q2, q5;
  swap q1, q2;
  h q1;
  swap q2, q3;
  swap q0, q2;
}
qubit[6] q;
g_BBQRAM q[0], q[1], q[2], q[3], q[4], q[5];
