// PennyLane 0.45.1's lightning.qubit crashes on a broadcast FermionicSWAP.
// tags: bug, pennylane, qasm3
// expect: 00 = 1
// route: pennylane:lightning.qubit,values=rows
OPENQASM 3.0;
include "stdgates.inc";
@qdiff fermionic_swap {"angles": [0.0]}
gate fermionic_swap q0, q1 {
  h q0;
  h q1;
  cx q0, q1;
  rz(0) q1;
  cx q0, q1;
  h q0;
  h q1;
  sdg q0;
  h q0;
  sdg q1;
  h q1;
  cx q0, q1;
  rz(0) q1;
  cx q0, q1;
  h q0;
  s q0;
  h q1;
  s q1;
  p(0) q0;
  p(0) q1;
}
qubit[2] q;
fermionic_swap q[1], q[0];
