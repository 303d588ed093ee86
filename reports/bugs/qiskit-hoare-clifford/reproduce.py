# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.quantum_info import Clifford
from qiskit.transpiler import PassManager
from qiskit.transpiler.passes import HoareOptimizer

circuit = QuantumCircuit(2)
circuit.append(Clifford(QuantumCircuit(2)), [1, 0])
circuit.swap(1, 0)
PassManager([HoareOptimizer()]).run(circuit)
