# qiskit, simulate (statevector): the probabilities agree, but the state is off by 1.41
# Seen with qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0. Exits with 1 while the
# fault is there, and 0 once it is mended.

from qiskit import ClassicalRegister
from qiskit import QuantumCircuit
from qiskit import QuantumRegister
from qiskit_aer import AerSimulator


def split_measurements(circuit):
    """The gates alone, and the qubit that each bit reads, counted from the last qubit."""
    gates, reads = (circuit.copy(), {})
    found = [i for i, each in enumerate(circuit.data) if each.operation.name == 'measure']
    for removed, index in enumerate(found):
        measure = gates.data.pop(index - removed)
        qubit, bit = (circuit.find_bit(wire).index for wire in measure.qubits + measure.clbits)
        reads[bit] = circuit.num_qubits - 1 - qubit
    return (gates, reads)


creg = ClassicalRegister(15, 'c')
circuit = QuantumCircuit(QuantumRegister(15, 'q'), creg)
circuit.h(0)
circuit.h(1)
circuit.h(2)
circuit.h(4)
circuit.h(5)
circuit.h(6)
circuit.h(8)
circuit.h(9)
circuit.h(10)
circuit.h(11)
circuit.h(12)
circuit.h(13)
circuit.h(14)
circuit.h(7)
circuit.cx(3, 7)
circuit.y(7)
circuit.s(7)
circuit.y(7)
circuit.measure(0, 0)
circuit.measure(1, 1)
circuit.measure(2, 2)
circuit.measure(3, 3)
circuit.measure(4, 4)
circuit.measure(5, 5)
circuit.measure(6, 6)
circuit.measure(7, 7)
circuit.measure(8, 8)
circuit.measure(9, 9)
circuit.measure(10, 10)
circuit.measure(11, 11)
circuit.measure(12, 12)
circuit.measure(13, 13)
circuit.measure(14, 14)
simulator = AerSimulator(method='statevector')
parts = split_measurements(circuit)
gates = parts[0]
gates.save_statevector()
result = simulator.run(gates, shots=1).result()
state = result.data()['statevector'].data

import numpy as np

observed = np.ravel(state)
places = list([14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0])  # where each qubit is, from the most significant
axes = [2] * (len(observed).bit_length() - 1)
observed = np.moveaxis(observed.reshape(axes), places, range(15))
amplitudes = {0: 0.007813j,
 1: 0.007813j,
 2: 0.007813j,
 3: 0.007813j,
 128: (0.007813+0j),
 129: (0.007813+0j),
 130: (0.007813+0j),
 131: (0.007813+0j)}
expected = np.array(list(amplitudes.values()))
observed = observed.reshape(32768, -1)[list(amplitudes), 0]
observed = observed * np.exp(1j * np.angle(np.vdot(observed, expected)))  # global phase
print("expected:", expected)
print("observed:", observed.round(8))
if not np.linalg.norm(observed - expected) < 0.016:
    raise SystemExit("WRONG: the states differ")
