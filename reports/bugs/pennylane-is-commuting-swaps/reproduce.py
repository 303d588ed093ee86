# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

with qml.tape.QuantumTape() as tape:
    qml.SWAP(wires=[0, 1])
    qml.CSWAP(wires=[2, 1, 3])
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
