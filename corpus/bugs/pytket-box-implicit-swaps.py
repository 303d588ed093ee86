"""get_statevector ignores the implicit swaps of a CircBox."""

# route: pytket

from pytket import Circuit
from pytket.circuit import CircBox

inner = Circuit(2).SWAP(0, 1)
inner.replace_SWAPs()
circuit = Circuit(2).X(0).add_gate(CircBox(inner), [0, 1])
