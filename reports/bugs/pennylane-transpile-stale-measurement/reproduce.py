# pennylane, compile (transpile): KeyError: MidMeasure(wires=[1], postselect=None, reset=False)
# Seen with pennylane 0.45.1, pennylane-lightning 0.45.0. Exits with 1 while the fault is there,
# and 0 once it is mended.

import numpy as np
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.CNOT(wires=[0, 2])
    m0 = qml.measure(1)
    qml.CNOT(wires=[0, 1])
    qml.sample(wires=range(0, 3))
    qml.sample(m0)
tape_2 = qml.transforms.transpile(tape.copy(), coupling_map=[(0, 1), (1, 2)])[0][0]
device = qml.device('default.qubit', wires=range(0, 3), seed=0)
qml.execute([qml.tape.QuantumScript(tape_2.operations, [tape_2.measurements[1]], shots=1)], device, mcm_method='one-shot')
