"""parameter_frequencies raises TypeError for a controlled MultiRZ, PauliRot or PCPhase."""

# route: pennylane

import pennylane as qml

circuit = qml.tape.QuantumScript([qml.ctrl(qml.MultiRZ(0.5, [1]), 0)])
