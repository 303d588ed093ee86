OPENQASM 2.0;
include "qelib1.inc";
gate pauli_product_rotation q0 {
}
qreg q[1];
pauli_product_rotation q[0];
