# Fails on pytket 2.18.5; passes once mended.
import numpy as np
from pytket import Circuit
from pytket.circuit import CircBox

inner = Circuit(2).SWAP(0, 1)
inner.replace_SWAPs()
circuit = Circuit(2).X(0).add_gate(CircBox(inner), [0, 1])
state = circuit.get_statevector()
expected = [0, 1, 0, 0]
assert abs(np.vdot(expected, state)) > 0.75, f"WRONG: the state is {state}"
