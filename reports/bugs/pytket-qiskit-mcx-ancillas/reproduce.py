# Fails on qiskit 2.6.3, qiskit-aer 0.18.4, qiskit-qasm3-import 0.6.0, pytket 2.18.5, pytket-qiskit 0.79.0; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.extensions.qiskit import qiskit_to_tk
from qiskit import QuantumCircuit
from qiskit.circuit.library import MCXVChain

circuit = QuantumCircuit(5)
circuit.x([0, 1, 2])
circuit.append(MCXVChain(3), range(5))
converted = qiskit_to_tk(circuit)
commands = [each for each in converted.to_dict()["commands"] if each["op"]["type"] != "Measure"]
gates = Circuit.from_dict(converted.to_dict() | {"commands": commands, "implicit_permutation": []})
state = gates.get_statevector()
expected = [1]
assert abs(np.vdot(expected, np.ravel(state)[[30]])) > 0.75, f"WRONG: those amplitudes are {np.ravel(state)[[30]]}"
