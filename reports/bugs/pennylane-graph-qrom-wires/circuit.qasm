// Lifted from corpus/classes/pennylane/QROM, with its operations [2] alone. Only that object shows the fault.
OPENQASM 3.0;
include "stdgates.inc";
gate g_Prod q0, q1, q2, q3 {
  swap q2, q3;
  swap q0, q1;
}
gate g_BasisEmbedding q0, q1 {
  x q0;
  x q1;
}
gate g_BasisEmbedding_1 q0, q1 {
  x q1;
}
gate g_Prod_1 q0, q1, q2, q3 {
  g_BasisEmbedding q2, q3;
  g_BasisEmbedding_1 q0, q1;
}
gate g_Identity q0, q1 {
  id q0;
  id q1;
}
gate g_BasisEmbedding_2 q0, q1 {
  x q0;
}
gate g_Prod_2 q0, q1, q2, q3 {
  g_Identity q2, q3;
  g_BasisEmbedding_2 q0, q1;
}
gate g_Select q0, q1, q2, q3, q4 {
  negctrl @ g_Prod_1 q0, q1, q2, q3, q4;
  ctrl @ g_Prod_2 q0, q1, q2, q3, q4;
}
gate g_QROM q0, q1, q2, q3, q4, q5 {
  h q2;
  h q3;
  ctrl @ g_Prod q1, q3, q5, q2, q4;
  g_Select q0, q2, q3, q4, q5;
  ctrl @ g_Prod q1, q3, q5, q2, q4;
  h q2;
  h q3;
  ctrl @ g_Prod q1, q3, q5, q2, q4;
  g_Select q0, q2, q3, q4, q5;
  ctrl @ g_Prod q1, q3, q5, q2, q4;
}
qubit[6] q;
g_QROM q[0], q[1], q[2], q[3], q[4], q[5];
