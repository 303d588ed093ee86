# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit.quantum_info import SparsePauliOp
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(6)
circuit.h(1)
circuit.cx(1, 5)
simulator = AerSimulator()
circuit.save_expectation_value(SparsePauliOp.from_sparse_list([('Z', [0], 1.0)], 1), [5], label='0')
observed, expected = np.ravel([simulator.run(circuit, shots=1).result().data()['0']])[0], 0
assert abs(observed - expected) < 0.5, f"WRONG: the value is {observed}, not {expected}"
