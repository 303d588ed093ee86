# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from collections import Counter

circuit = qml.tape.QuantumScript([qml.Qubitization(qml.X(1) + qml.Z(1), [0])])
op, sides = circuit.operations[0], ([], [])
for rule in qml.list_decomps(op.name):
    if rule.exact_resources and rule.is_applicable(**op.resource_params):
        with qml.queuing.AnnotatedQueue() as queue:
            rule(*op.data, wires=op.wires, **op.hyperparameters)
        gates = [each for each in queue.queue if each.name not in ("Allocate", "Deallocate")]
        queued = Counter(qml.resource_rep(type(each), **each.resource_params) for each in gates)
        declared = rule.compute_resources(**op.resource_params).gate_counts
        for kind in {**declared, **queued}:
            sides[0].append(declared.get(kind, 0))
            sides[1].append(queued[kind])
if sides:
    assert np.allclose(*sides, rtol=0, atol=0.0001), f"WRONG: these two should be equal:\n{np.round(sides, 4)}"
