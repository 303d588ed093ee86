# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(15)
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
simulator = AerSimulator()
circuit.save_statevector()
state = simulator.run(circuit, shots=1).result().data()['statevector'].data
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
assert np.linalg.norm(observed - expected) < 0.016, "WRONG: the states differ"
