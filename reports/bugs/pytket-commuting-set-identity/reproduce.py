# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.circuit import PauliExpCommutingSetBox, QControlBox
from pytket.pauli import Pauli

circuit = Circuit(2)
q = circuit.qubits
circuit.H(q[0])
circuit.add_gate(QControlBox(PauliExpCommutingSetBox([([Pauli.I], 2.0)]), 1, [True]), [q[0], q[1]])
state = circuit.get_statevector()
expected = [0.7071, 0, -0.7071, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
