# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.ControlledPhaseShift(0.0, wires=[0, 1])
    qml.ctrl(qml.U3(0.0, 0.0, pi, wires=1), control=[0])
qml.transforms.merge_rotations(tape)
