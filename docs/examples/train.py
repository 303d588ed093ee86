"""Looks for the lowest energy along one angle, and samples the state there."""

import numpy as np
from qiskit import QuantumCircuit, transpile
from qiskit.circuit import Parameter
from qiskit.primitives import StatevectorEstimator
from qiskit_aer import AerSimulator

ansatz = QuantumCircuit(2)
ansatz.ry(Parameter("a"), 0)
ansatz.cx(0, 1)
ansatz = transpile(ansatz, basis_gates=["rz", "sx", "cz"])

angles, estimator = np.linspace(-3, 3, 200), StatevectorEstimator()
energies = [estimator.run([(ansatz, "XX", [a])]).result()[0].data.evs for a in angles]
best = ansatz.assign_parameters([angles[np.argmin(energies)]]).measure_all(inplace=False)
counts = AerSimulator().run(best).result().get_counts()
print(f"energy {min(energies):.2f}, outcomes {sorted(counts)}")
