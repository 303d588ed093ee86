OPENQASM 2.0;
include "qelib1.inc";
gate permutation q0 {
}
qreg q[1];
permutation q[0];
