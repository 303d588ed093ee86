"""qBraid takes a tape that was made from a list for a QUBO as well."""

# route: pennylane+convert,to=qiskit,by=qbraid

import pennylane as qml

circuit = qml.tape.QuantumTape([qml.Hadamard(0)], [qml.probs(wires=0)])
