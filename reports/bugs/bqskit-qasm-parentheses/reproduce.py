# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, bqskit 1.2.1, bqskitrs 0.4.1; passes once mended.
import numpy as np
from bqskit.ext import bqskit_to_qiskit, qiskit_to_bqskit
from qiskit import QuantumCircuit
from qiskit.quantum_info import Statevector

circuit = QuantumCircuit(1, 1)
circuit.rx(0.6366197723675814, 0)
circuit.measure(0, 0)
circuit_2 = bqskit_to_qiskit(qiskit_to_bqskit(circuit))
gates, reads = (circuit_2.copy(), {})
found = [i for i, each in enumerate(circuit_2.data) if each.operation.name == 'measure']
for removed, index_2 in enumerate(found):
    measure = gates.data.pop(index_2 - removed)
    qubit, bit = (circuit_2.find_bit(wire).index for wire in measure.qubits + measure.clbits)
    reads[bit] = circuit_2.num_qubits - 1 - qubit
state = Statevector(gates)
weights = np.abs(np.ravel(state)) ** 2
probability = 0
for index in np.flatnonzero(weights):
    digits = np.binary_repr(index, len(weights).bit_length() - 1)
    outcome = "".join(digits[reads[bit]] if bit in reads else "0" for bit in [0])
    probability += weights[index] * (outcome == "1")
assert abs(probability - 0.0979) < 0.049, f"WRONG: 1 has the probability {probability}, not 0.0979"
