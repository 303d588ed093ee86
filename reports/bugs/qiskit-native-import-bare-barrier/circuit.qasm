OPENQASM 3.0;
barrier;
