// Qiskit 2.6.3: ConsolidateBlocks raises DAGCircuitError on a one-qubit block from CollectMultiQBlocks.
// tags: bug, qiskit, qasm3
// route: qiskit+ConsolidateBlocks,after=CollectMultiQBlocks
// expect: 0 = 1/2, 1 = 1/2
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
h q[0];
