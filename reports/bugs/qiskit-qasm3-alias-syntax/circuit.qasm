OPENQASM 3.0;
qubit[1] q0;
let r0 = q0[0:0];
