# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(1)
circuit.add_var("flag", False)
circuit_2 = circuit.copy_empty_like()
circuit_3 = circuit_2.measure_all(inplace=False)
AerSimulator().run(circuit_3, shots=4096, seed_simulator=177).result()
