OPENQASM 2.0;
qreg input[1];
