# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

def both_orders_of_commuting_operators(first, second):
    import pennylane as qml
    try:
        if not qml.is_commuting(first, second):
            return None
    except Exception:
        return None
    one, other = (qml.matrix(each, first.wires + second.wires) for each in (first, second))
    return (one @ other, other @ one)

with qml.tape.QuantumTape() as tape:
    qml.SWAP(wires=[0, 1])
    qml.CSWAP(wires=[2, 1, 3])
sides = both_orders_of_commuting_operators(tape.operations[0], tape.operations[1])
print(*np.round(sides or [], 4), sep="\n")
assert not (sides and (not np.allclose(*sides, rtol=0, atol=0.0001))), "WRONG: the two disagree"
