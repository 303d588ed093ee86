OPENQASM 3.0;
include "stdgates.inc";
@qdiff constant_adder {"width": 2, "constant": -2}
gate constant_adder q0, q1 {
  x q0;
}
qubit[3] q;
h q[2];
inv @ ctrl @ constant_adder q[2], q[0], q[1];
