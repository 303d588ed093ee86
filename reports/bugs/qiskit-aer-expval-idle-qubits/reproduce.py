# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

def save_parities(circuit, qubits):
    """Z on each subset of the qubits."""
    from qiskit.quantum_info import Pauli
    for subset in range(1, 2 ** len(qubits)):
        chosen = [qubit for place, qubit in enumerate(qubits) if subset >> place & 1]
        circuit.save_expectation_value(Pauli('Z' * len(chosen)), chosen, label=str(subset))


def from_parities(data, qubits):
    """The probabilities that these expectation values amount to."""
    from scipy.linalg import hadamard
    size = 2 ** len(qubits)
    return hadamard(size) @ [1.0, *(data[str(subset)] for subset in range(1, size))] / size

circuit = QuantumCircuit(3)
circuit.h(0)
circuit.cx(0, 2)
simulator = AerSimulator()
gates = circuit.remove_final_measurements(inplace=False)
save_parities(gates, [2])
weights = np.ravel(from_parities(simulator.run(gates, shots=1).result().data(), [2]))
places = [0]  # the digit of an index that each bit reads
observed = {}
for index in np.flatnonzero(weights > 1e-15):
    digits = np.binary_repr(index, len(weights).bit_length() - 1)
    key = "".join("0" if place is None else digits[place] for place in places)
    observed[key] = observed.get(key, 0) + float(weights[index])
expected = {'0': 0.5, '1': 0.5}
print("expected:", expected)
print("observed:", dict(sorted(observed.items())))
gap = max(abs(expected.get(key, 0) - observed.get(key, 0)) for key in {*expected, *observed})
assert gap < 0.25, "WRONG: the outcomes differ"
