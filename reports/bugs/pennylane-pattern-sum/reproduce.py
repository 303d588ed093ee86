# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.T(wires=3), 2)
[tape_2], _ = qml.simplify(tape)
result = [qml.tape.QuantumScript([qml.S(0), qml.S(0), qml.Z(0)]), qml.tape.QuantumScript([qml.CNOT([0, 1]), qml.X(0), qml.CNOT([0, 1]), qml.X(0), qml.X(1)])]
qml.transforms.pattern_matching_optimization(tape_2.copy(), pattern_tapes=result)
