OPENQASM 2.0;
include "qelib1.inc";
gate nothing q0 {
}
qreg q[1];
nothing q[0];
nothing q[0];
