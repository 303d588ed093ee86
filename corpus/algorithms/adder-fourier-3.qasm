// An adder in the Fourier basis works out 5 + 6 modulo 8.
// tags: algorithm, adder, qasm3
// expect: 011 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[3] a;
qubit[3] b;
bit[3] sum;
x a[0];
x a[2];
x b[1];
x b[2];
h b[2];
cp(pi/2) b[1], b[2];
cp(pi/4) b[0], b[2];
h b[1];
cp(pi/2) b[0], b[1];
h b[0];
// Add a to the phases.
cp(pi) a[0], b[0];
cp(pi/2) a[0], b[1];
cp(pi) a[1], b[1];
cp(pi/4) a[0], b[2];
cp(pi/2) a[1], b[2];
cp(pi) a[2], b[2];
// Transform back.
h b[0];
cp(-pi/2) b[0], b[1];
h b[1];
cp(-pi/4) b[0], b[2];
cp(-pi/2) b[1], b[2];
h b[2];
sum = measure b;
