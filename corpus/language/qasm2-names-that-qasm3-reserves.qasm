// Names that only OpenQASM 3 reserves, and an opaque gate that is never called.
// tags: language, qasm2
// expect: 11 = 1
OPENQASM 2.0;
include "qelib1.inc";
opaque unused(t) a;
gate box a, b { x a; cx a, b; }
qreg input[2];
creg output[2];
box input[0], input[1];
measure input -> output;
