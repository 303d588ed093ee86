# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.pow(qml.evolve(qml.dot([1.0], [qml.pauli.string_to_pauli_word('I', {0: 0})]), 0.0), 2)
qml.simplify(tape)
