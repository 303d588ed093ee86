// Qiskit 2.6.3: Scheduling raises KeyError on a bit that is in no register.
// tags: bug, qiskit, qasm3
// route: qiskit+import+transpile,target=timed,scheduling=alap
// expect: 0 = 1
OPENQASM 3.0;
qubit q0;
bit c0;
c0 = measure q0;
