# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
import sys

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.S(wires=0), 1)
op = tape.operations[0]
if not op.has_decomposition:
    sys.exit()
with qml.queuing.AnnotatedQueue() as queued:
    made = op.decomposition()
returned = qml.tape.QuantumScript(made)
tapes = (qml.tape.QuantumScript([qml.Identity(op.wires), *e]) for e in (returned, queued.queue))
sides = [qml.matrix(each, wire_order=op.wires) for each in tapes]
if sides:
    assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
