# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml
import sys

circuit = qml.tape.QuantumScript([qml.MPS([0, 1], 2, qml.CNOT)])
op = circuit.operations[0]
labels = {wire: f'w{wire}' for wire in op.wires}
try:
    moved = op.map_wires(labels)
except NotImplementedError:
    sys.exit()
(qml.matrix(moved, list(labels.values())), qml.matrix(op, op.wires))
