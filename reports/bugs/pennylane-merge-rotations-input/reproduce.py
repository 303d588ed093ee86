# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.X(wires=0)
    qml.sample(wires=range(1))
before = repr(tape.circuit)
[tape_2], _ = qml.transforms.merge_rotations(tape)
sides = (before, repr(tape.circuit))
print(*sides, sep="\nbecomes\n")
assert sides[0] == sides[1], "WRONG: it changes the tape that it is given"
