OPENQASM 3.0;
include "stdgates.inc";
gate first a, b { x a; }
qubit a;
qubit b;
first b, a;
first a, b;
