# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.BBQRAM([[0], [1]], [0], [1], [2, 3, 4, 5])])
qml.pytrees.unflatten(*qml.pytrees.flatten(circuit))
