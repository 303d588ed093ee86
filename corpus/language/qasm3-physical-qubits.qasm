// Physical qubits need no declaration.
// tags: language, wide, qasm3
// expect: 01 = 1
OPENQASM 3.0;
include "stdgates.inc";
bit[2] c;
x $101;
cx $101, $17;
x $101;
c[0] = measure $17;
c[1] = measure $101;
