# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit, transpile

circuit = QuantumCircuit(1)
body = QuantumCircuit(1, name='g0')
body.h(0)
circuit.append(body.to_gate(), [0])
transpile(circuit, optimization_level=2, basis_gates=['rz', 'sx', 'x', 'cx'], translation_method='synthesis', seed_transpiler=1)
