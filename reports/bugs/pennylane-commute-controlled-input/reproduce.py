# Fails on pennylane 0.45.1, pennylane-lightning 0.45.0; passes once mended.
import pennylane as qml

with qml.tape.QuantumTape() as tape:
    qml.S(wires=0)
    qml.CNOT(wires=[0, 1])
    qml.sample(wires=range(2))
before = repr(tape.circuit)
[tape_2], _ = qml.transforms.commute_controlled(tape)
sides = (before, repr(tape.circuit))
print(*sides, sep="\nbecomes\n")
assert sides[0] == sides[1], "WRONG: it reorders the tape that it is given"
