"""These functions give transforms for special inputs something to act on. Scripts copy them."""

from __future__ import annotations

from typing import Any


def identities() -> list[Any]:
    import pennylane as qml

    return [
        qml.tape.QuantumScript([qml.S(0), qml.S(0), qml.Z(0)]),
        qml.tape.QuantumScript([qml.CNOT([0, 1]), qml.X(0), qml.CNOT([0, 1]), qml.X(0), qml.X(1)]),
    ]


def as_unitaries(tape: Any) -> Any:
    """A gate whose matrix is not unitary stays, since that is no fault of what takes a unitary."""
    import numpy as np
    import pennylane as qml

    operations = []
    for op in tape.operations:
        is_gate = getattr(op, "has_matrix", False) and not isinstance(op, qml.ops.Conditional)
        if is_gate and len(op.wires) in (1, 2):
            matrix = qml.matrix(op)
            if np.allclose(matrix @ matrix.conj().T, np.eye(len(matrix))):
                op = qml.QubitUnitary(matrix, wires=op.wires)
        operations.append(op)
    return qml.tape.QuantumScript(operations, tape.measurements)


def rowcol_each_run(tape: Any) -> Any:
    from itertools import groupby

    import pennylane as qml

    operations: list[Any] = []
    for is_cnot, run in groupby(tape.operations, lambda op: op.name == "CNOT"):
        part = qml.tape.QuantumScript(list(run))
        operations += (qml.transforms.rowcol(part)[0][0] if is_cnot else part).operations
    return qml.tape.QuantumScript(operations, tape.measurements)
