# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile

circuit = QuantumCircuit(1, 1)
circuit.id(0)
circuit.measure(0, 0)
transpile(circuit, optimization_level=0, basis_gates=['h', 's', 'sdg', 't', 'tdg', 'x', 'y', 'z', 'cx'], seed_transpiler=1)
