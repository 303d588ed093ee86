# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0; passes once mended.
from qiskit import QuantumCircuit
from qiskit.circuit.classical import expr
from qiskit_aer import AerSimulator

circuit = QuantumCircuit(2, 3)
circuit.h([0, 1])
circuit.measure([0, 1], [0, 1])
circuit.store(circuit.clbits[2], expr.lift(circuit.clbits[0]))
simulator = AerSimulator(method='statevector', fusion_threshold=1)
counts = simulator.run(circuit, shots=1000, seed_simulator=177).result().get_counts()
share = sum(n for key, n in counts.items() if key.replace(" ", "") == "101") / 1000
assert abs(share - 0.25) < 0.13, f"WRONG: 101 has {share} of the shots, not 0.25"
