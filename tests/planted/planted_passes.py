"""Users' passes for Cirq and PennyLane: each with a subtle bug, and mended."""

import math


def merge_cz(period):
    """Adds up the exponents of neighbouring CZ powers. Their true period is 2."""
    import cirq

    def merged(first, second):
        pair = first, second
        if all(isinstance(op.gate, cirq.CZPowGate) for op in pair) and (
            set(first.qubits) == set(second.qubits)
        ):
            return cirq.CZ(*first.qubits) ** (sum(op.gate.exponent for op in pair) % period)
        return None

    @cirq.transformer
    def transformer(circuit, *, context=None):
        return cirq.merge_operations(circuit, merged)

    return transformer


def cirq_faulty():
    return merge_cz(1)


def cirq_mended():
    return merge_cz(2)


def wrap_angles(period):
    """Brings angles into one period. A controlled rotation's is 4 pi."""
    import pennylane as qml

    def wrapped(op):
        if op.name not in ("RX", "RY", "RZ", "CRX", "CRY", "CRZ"):
            return op
        return type(op)(op.data[0] % period, wires=op.wires)

    @qml.transform
    def transform(tape):
        return [tape.copy(operations=[wrapped(op) for op in tape.operations])], lambda r: r[0]

    return transform


def pennylane_faulty():
    return wrap_angles(2 * math.pi)


def pennylane_mended():
    return wrap_angles(4 * math.pi)


def nothing(circuit):
    return circuit


def forgets_to_return(circuit):
    pass


def calls_a_faulty_pass_of_the_sdk(tape):
    import pennylane as qml

    return qml.transforms.commute_controlled(tape)
