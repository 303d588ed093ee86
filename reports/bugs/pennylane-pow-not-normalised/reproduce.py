# pennylane, simulate (default.qubit): the probabilities sum to 2.624974831
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import pennylane as qml
from math import pi

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.RX(2 * pi, wires=0), 0.5)
    qml.sample(wires=range(0, 1))
device = qml.device('default.qubit', wires=range(0, 1))
state = qml.execute([qml.tape.QuantumScript(tape.operations, [qml.state()])], device)[0]

import numpy as np

weights = np.abs(np.ravel(state)) ** 2
print(weights, "sum to", weights.sum())
if not (abs(weights.sum() - 1) <= 2.0e-10 and weights.min() > -1e-6):
    raise SystemExit("WRONG: these are no probabilities")
