// Qiskit 2.6.3: TemplateOptimization raises ValueError on a qubit that is in no register.
// tags: bug, qiskit, qasm3
// route: qiskit+import+TemplateOptimization
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
rz(0) $0;
