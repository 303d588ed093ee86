# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

def by_rules(tape, chosen):
    """`chosen` has, by an operator's place, its name and the number of a rule for it."""
    import pennylane as qml
    qml.decomposition.enable_graph()
    try:
        with qml.queuing.AnnotatedQueue() as queue:
            for place, op in enumerate(tape.operations):
                if place in chosen:
                    name, number = chosen[place]
                    list(qml.list_decomps(name))[number](*op.data, wires=op.wires, **op.hyperparameters)
                else:
                    qml.apply(op)
    finally:
        qml.decomposition.disable_graph()
    return tape.copy(operations=queue.queue)

with qml.tape.QuantumTape() as tape:
    qml.RY(pi / 2, wires=0)
    qml.Hadamard(wires=0)
tape_2 = by_rules(tape, {0: ('RY', 0), 1: ('Hadamard', 0)})
[tape_3], _ = qml.compile(tape_2.copy(), basis_set=['RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'])
state = qml.matrix(tape_3, wire_order=range(1))[:, 0]
expected = qml.matrix(tape, wire_order=range(1))[:, 0]
assert abs(np.vdot(expected, state)) > 0.990, f"WRONG: the state is {state}"
