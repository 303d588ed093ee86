# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.QROM([[0, 1], [1, 1], [1, 0]], [0, 1], [2, 3], [4, 5])])
qml.decomposition.enable_graph()
qml.transforms.decompose(circuit, gate_set={'RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'})[0][0]
