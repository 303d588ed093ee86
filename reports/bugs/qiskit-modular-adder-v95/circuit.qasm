OPENQASM 3.0;
include "stdgates.inc";
@qdiff adder {"a": 2, "b": 2, "work": 0}
gate adder q0, q1, q2, q3 {
  ctrl(2) @ x q1, q3, q2;
  ctrl @ x q1, q3;
  ctrl @ x q0, q2;
}
qubit[6] q;
h q[3];
adder q[3], q[0], q[2], q[4];
