"""Graph decomposition of FABLE raises AttributeError."""

# route: pennylane+decompose,graph=true

import numpy as np
import pennylane as qml

circuit = qml.tape.QuantumScript([qml.FABLE(np.array([[0.5, 0.0], [0.0, 0.5]]), [0, 1, 2])])
