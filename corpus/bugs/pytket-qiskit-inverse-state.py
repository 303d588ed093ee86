"""tk_to_qiskit prepares the state that the box is to undo."""

# route: pytket+convert,to=qiskit,by=pytket

from pytket.circuit import Circuit, StatePreparationBox

circuit = Circuit(1).add_gate(StatePreparationBox([0.6, 0.8], is_inverse=True), [0])
