# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit_aer import AerSimulator

creg = ClassicalRegister(1, 'c0')
circuit = QuantumCircuit(QuantumRegister(1, 'q'), creg, ClassicalRegister(1, 'c1'))
with circuit.if_test((creg, 2)):
    circuit.h(0)
circuit.measure(0, 1)
counts = AerSimulator().run(circuit, shots=500, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "00") / 500
assert abs(share - 1) < 0.25, f"WRONG: 00 has {share} of the shots, not 1"
