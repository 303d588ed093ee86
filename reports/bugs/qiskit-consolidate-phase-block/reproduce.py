# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import GlobalPhaseGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import Collect2qBlocks, CollectMultiQBlocks, ConsolidateBlocks

circuit = QuantumCircuit(1)
circuit.append(GlobalPhaseGate(0.0).inverse(), [])
passes = [
    Collect2qBlocks(),
    CollectMultiQBlocks(max_block_size=3),
    ConsolidateBlocks(force_consolidate=True),
]
PassManager(passes).run(circuit)
