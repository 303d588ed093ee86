# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit.circuit.library import HGate, UCGate
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(2)
circuit.append(UCGate([HGate().to_matrix(), HGate().to_matrix()]), [1, 0])
simulator = AerSimulator()
circuit.save_statevector()
state = simulator.run(circuit, shots=1).result().data()['statevector'].data
weights = np.abs(np.ravel(state)) ** 2
print(weights, "sum to", weights.sum())
assert (abs(weights.sum() - 1) <= 2.0e-07 and weights.min() > -1e-6), "WRONG: these are no probabilities"
