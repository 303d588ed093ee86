# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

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
    qml.Select([qml.X(wires=7), qml.X(wires=7)], [4, 5, 0, 1], work_wires=[6, 2, 3])
tape_2 = by_rules(tape, {0: ('Select', 1)})
state = qml.matrix(tape_2, wire_order=range(8))[:, 0]
expected = [1]
assert abs(np.vdot(expected, np.ravel(state)[[1]])) > 0.75, f"WRONG: those amplitudes are {np.ravel(state)[[1]]}"
