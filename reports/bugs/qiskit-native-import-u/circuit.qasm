OPENQASM 3.0;
qubit[1] q0;
U(0, 0, 0) q0[0];
