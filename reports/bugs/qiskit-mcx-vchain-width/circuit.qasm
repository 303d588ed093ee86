// Lifted from corpus/classes/qiskit/MCXVChain, with its operations [5] alone. Only that object shows the fault.
OPENQASM 2.0;
include "qelib1.inc";
gate mcx_vchain q0, q1, q2, q3, q4 {
  h q3;
  p(pi/8) q0;
  p(pi/8) q1;
  p(pi/8) q2;
  p(pi/8) q3;
  cx q0, q1;
  p(-pi/8) q1;
  cx q0, q1;
  cx q1, q2;
  p(-pi/8) q2;
  cx q0, q2;
  p(pi/8) q2;
  cx q1, q2;
  p(-pi/8) q2;
  cx q0, q2;
  cx q2, q3;
  p(-pi/8) q3;
  cx q1, q3;
  p(pi/8) q3;
  cx q2, q3;
  p(-pi/8) q3;
  cx q0, q3;
  p(pi/8) q3;
  cx q2, q3;
  p(-pi/8) q3;
  cx q1, q3;
  p(pi/8) q3;
  cx q2, q3;
  p(-pi/8) q3;
  cx q0, q3;
  h q3;
}
qreg q[5];
mcx_vchain q[4], q[3], q[2], q[1], q[0];
