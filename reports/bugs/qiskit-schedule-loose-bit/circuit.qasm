OPENQASM 3.0;
qubit q0;
bit c0;
c0 = measure q0;
