# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.RX(2 * pi, wires=0), 0.5)
device = qml.device('default.qubit', wires=range(1))
state = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]
weights = np.abs(np.ravel(state)) ** 2
print(weights, "sum to", weights.sum())
assert (abs(weights.sum() - 1) <= 2.0e-10 and weights.min() > -1e-6), "WRONG: these are no probabilities"
