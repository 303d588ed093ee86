"""assign_parameters takes minutes over the symbolic global phase of a few transpiled gates."""

# route: qiskit+transpile,level=3,bind=late

from qiskit import QuantumCircuit

circuit = QuantumCircuit(3)
for step in range(18):
    circuit.cu(0.1 + step, 0.2 + step, 0.3 + step, 0.4 + step, step % 3, (step + 1) % 3)
