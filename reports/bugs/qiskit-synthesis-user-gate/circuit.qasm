OPENQASM 2.0;
include "qelib1.inc";
gate flip q0 {
  h q0;
}
qreg q[1];
flip q[0];
