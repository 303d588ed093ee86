# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile

circuit = QuantumCircuit(1)
transpile(circuit, optimization_level=2, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx'], translation_method='translator', seed_transpiler=1)
