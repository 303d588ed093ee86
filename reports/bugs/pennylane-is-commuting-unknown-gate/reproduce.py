# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.Hadamard(wires=0)
    qml.pow(qml.Hadamard(wires=0), 0.5)
result = [qml.tape.QuantumScript([qml.S(0), qml.S(0), qml.Z(0)]), qml.tape.QuantumScript([qml.CNOT([0, 1]), qml.X(0), qml.CNOT([0, 1]), qml.X(0), qml.X(1)])]
qml.transforms.pattern_matching_optimization(tape, pattern_tapes=result)
