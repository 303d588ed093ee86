# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

def decomposition_returned_and_queued(op):
    import pennylane as qml
    if not op.has_decomposition:
        return None
    with qml.queuing.AnnotatedQueue() as queued:
        returned = op.decomposition()
    tapes = (qml.tape.QuantumScript([qml.Identity(op.wires), *e]) for e in (returned, queued.queue))
    return [qml.matrix(each, wire_order=op.wires) for each in tapes]

with qml.tape.QuantumTape() as tape:
    qml.adjoint(qml.SemiAdder([0], [1], []))
sides = decomposition_returned_and_queued(tape.operations[0])
print(*np.round(sides or [], 4), sep="\n")
assert not (sides and (not np.allclose(*sides, rtol=0, atol=0.0001))), "WRONG: the two disagree"
