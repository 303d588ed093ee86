// Qiskit 2.6.3: ConsolidateBlocks panics on the block that CollectMultiQBlocks makes of a GlobalPhaseGate.
// tags: bug, qiskit, qasm3
// route: qiskit+modifiers+ConsolidateBlocks,after=CollectMultiQBlocks
// expect: 0 = 1
OPENQASM 3.0;
include "stdgates.inc";
qubit[1] q;
inv @ gphase(0);
