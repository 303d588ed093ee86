# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import Pauli
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(3)
circuit.h(0)
circuit.cx(0, 2)
simulator = AerSimulator()
circuit.save_expectation_value(Pauli("Z"), [2], label="z")
z = simulator.run(circuit, shots=1).result().data()["z"]
probability = np.ravel([(1 + z) / 2, (1 - z) / 2]).reshape(2, -1)[1].sum()
assert abs(probability - 0.5) < 0.25, f"WRONG: 1 has the probability {probability}, not 0.5"
