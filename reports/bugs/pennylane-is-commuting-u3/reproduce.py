# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.U3(0.0, 0.0, pi, wires=0)
    qml.ctrl(qml.U3(pi, 0.0, pi, wires=0), control=[1])
first = tape.operations[0]
second = tape.operations[1]
try:
    if not qml.is_commuting(first, second):
        sys.exit()
except Exception:
    sys.exit()
one, other = (qml.matrix(each, first.wires + second.wires) for each in (first, second))
sides = (one @ other, other @ one)
assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
