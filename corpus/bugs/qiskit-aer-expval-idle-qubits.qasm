// Qiskit 2.6.3: save_expectation_value reads another qubit once idle qubits are dropped.
// tags: bug, qiskit, qasm2
// route: qiskit:statevector,save=expectations
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 2.0;
include "qelib1.inc";
qreg q[3];
creg c[1];
h q[0];
cx q[0], q[2];
measure q[2] -> c[0];
