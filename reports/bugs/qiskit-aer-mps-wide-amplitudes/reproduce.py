# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(65)
circuit.h([0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12])
circuit.x([4, 13, 14, 15, 16, 17, 18, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62])
circuit.s([63, 64])
circuit.ccx(19, 20, 21)
simulator = AerSimulator(method='matrix_product_state')
circuit.save_amplitudes([9223372036851097631, 9223372036851097727])
observed, expected = abs(simulator.run(circuit, shots=1).result().data()['amplitudes'][0]), 0.015625
assert abs(observed - expected) < 0.0078, f"WRONG: the value is {observed}, not {expected}"
