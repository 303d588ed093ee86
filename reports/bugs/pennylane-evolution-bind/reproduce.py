# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.evolve(qml.dot([0.5], [qml.pauli.string_to_pauli_word('I', {0: 0})]), 0.0)
tape.get_parameters(trainable_only=False)
tape.bind_new_parameters([0.0], range(1))
