# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.FABLE(np.array([[0.5, 0.0], [0.0, 0.5]]), [0, 1, 2])])
qml.decomposition.enable_graph()
qml.transforms.decompose(circuit, gate_set={'RX', 'RY', 'RZ', 'CNOT', 'GlobalPhase'})[0][0]
