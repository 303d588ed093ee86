OPENQASM 3.0;
gate X a { }
qubit q;
X q;
