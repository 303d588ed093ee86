"""A pass that goes through a DAGDependency drops the declaration of a stretch that a delay uses."""

# route: qiskit+CollectLinearFunctions,do_commutative_analysis=yes

from qiskit import QuantumCircuit

circuit = QuantumCircuit(1)
circuit.delay(circuit.add_stretch("wait"), 0)
