# pennylane, compile (merge_rotations): TypeError: ControlledPhaseShift.__init__() got multiple
# values for argument 'wires'
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.ControlledPhaseShift(0.0, wires=[0, 1])
    qml.ctrl(qml.U3(0.0, 0.0, pi, wires=1), control=[0])
    qml.sample(wires=range(0, 2))
qml.transforms.merge_rotations(tape.copy())
