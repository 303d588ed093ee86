# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit, QuantumRegister
from qiskit.quantum_info import SparsePauliOp
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(QuantumRegister(6, 'q'))
circuit.h(1)
circuit.cx(1, 5)
simulator = AerSimulator()
saving = circuit.copy()
saving.save_expectation_value(SparsePauliOp.from_sparse_list([('Z', [0], 1.0)], 1), [5], label='0')
observed, expected = np.ravel([simulator.run(saving, shots=1).result().data()['0']])[0], 0
print("observed", observed, "expected", expected)
assert abs(observed - expected) < 0.5, "WRONG: the two differ"
