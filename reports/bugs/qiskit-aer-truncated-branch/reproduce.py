# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import ClassicalRegister, QuantumCircuit, QuantumRegister
from qiskit_aer import AerError, AerSimulator

creg = ClassicalRegister(1, 'c0')
circuit = QuantumCircuit(QuantumRegister(2, 'q'), creg, ClassicalRegister(1, 'c1'))
with circuit.if_test((creg, 0)):
    circuit.h(0)
circuit.measure(1, 1)
result = AerSimulator().run(circuit, shots=4096, seed_simulator=177).result()
if not result.success:
    raise AerError(result.status)
