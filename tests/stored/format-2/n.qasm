OPENQASM 3.0;
include "stdgates.inc";
input int[8] n;
qubit q;
bit c;
if (n == 5) x q;
c = measure q;
