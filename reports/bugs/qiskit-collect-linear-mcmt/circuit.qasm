// Lifted from corpus/classes/qiskit/MCMTGate, with its operations [0, 4] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate mcmt q0, q1, q2, q3 {
  cu(1, 0, 0, 0) q1, q2;
  cx q1, q0;
  cu(-1, 0, 0, 0) q0, q2;
  cx q1, q0;
  cu(1, 0, 0, 0) q0, q2;
  cu(1, 0, 0, 0) q1, q3;
  cx q1, q0;
  cu(-1, 0, 0, 0) q0, q3;
  cx q1, q0;
  cu(1, 0, 0, 0) q0, q3;
}
gate mcmt_o1 q0, q1, q2, q3 {
  x q1;
  mcmt q0, q1, q2, q3;
  x q1;
}
qreg q[4];
ry(0.7) q[0];
mcmt_o1 q[3], q[2], q[1], q[0];
