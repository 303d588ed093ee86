# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit_aer import AerError, AerSimulator

circuit = QuantumCircuit(1, 1)
with circuit.if_test((circuit.cregs[0], 0)):
    circuit.measure(0, 0)
result = AerSimulator().run(circuit, shots=4096, seed_simulator=177).result()
if not result.success:
    raise AerError(result.status)
