# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
import numpy as np
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(15)
circuit.h([0, 1, 2, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 7])
circuit.cx(3, 7)
circuit.y(7)
circuit.s(7)
circuit.y(7)
simulator = AerSimulator()
circuit.save_statevector()
state = simulator.run(circuit, shots=1).result().data()['statevector'].data
observed = np.ravel(state)[[0, 16384, 8192, 24576, 128, 16512, 8320, 24704]]
expected = [0.007813j, 0.007813j, 0.007813j, 0.007813j, 0.007813, 0.007813, 0.007813, 0.007813]
global_phase = np.exp(1j * np.angle(np.vdot(observed, expected)))
assert np.linalg.norm(observed * global_phase - expected) < 0.016, f"WRONG: those amplitudes are {observed.round(6) + 0}"
