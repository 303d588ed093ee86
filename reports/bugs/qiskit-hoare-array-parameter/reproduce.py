# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.library import PermutationGate
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

circuit = QuantumCircuit(3)
circuit.append(PermutationGate([0, 2, 1]), [2, 1, 0])
circuit.append(PermutationGate([0, 2, 1]), [2, 1, 0])
PassManager([HoareOptimizer()]).run(circuit)
