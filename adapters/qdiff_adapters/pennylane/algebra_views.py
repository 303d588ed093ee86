"""These views hold arithmetic on an operator to the same arithmetic on its matrix.

See `qdiff_adapters.views`.
"""

from __future__ import annotations

from typing import Any

from qdiff_adapters.pennylane import claims
from qdiff_adapters.views import View


def _expressions(op: Any) -> Any:
    """Returns the wires, and some expressions in the operator with the matrix that each must have.

    Matrices on over three wires cost more, and reach no other code.
    """
    import numpy as np
    import pennylane as qml

    if not op.has_matrix or len(op.wires) > 3:
        return op.wires, []
    # Release 0.38 crashes on the terms of a Pauli times itself, which would flag every Y gate.
    pauli = (qml.X if "PauliY" in op.name else qml.Y)(op.wires[-1:])
    whole, p = op.matrix(), pauli.matrix(op.wires)
    return op.wires, [
        (0.5j * op - pauli @ op + 2, 0.5j * whole - p @ whole + 2 * np.eye(len(whole))),
        (qml.dot([2, -1], [op, pauli]) @ qml.adjoint(op / 2), (2 * whole - p) @ whole.conj().T / 2),
    ]


def _matrices_of_expressions(made: Any) -> Any:
    import numpy as np

    wires, expressions = made
    sides = [(each.matrix(wires), whole) for each, whole in expressions]
    for each, whole in expressions:
        if each.has_adjoint:
            sides.append((each.adjoint().matrix(wires), np.conj(whole).T))
        if each.pauli_rep is not None:
            sides.append((each.pauli_rep.to_mat(wires), whole))
    return list(zip(*sides)) or None


def _terms_of_expressions(made: Any) -> Any:
    import pennylane as qml

    wires, expressions = made
    sides = [
        (sum((c * qml.matrix(term, wires) for c, term in zip(*each.terms())), 0 * whole), whole)
        for each, whole in expressions
    ]
    return list(zip(*sides)) or None


def _simplified_expressions(made: Any) -> Any:
    import pennylane as qml

    wires, expressions = made
    sides = [(qml.matrix(each.simplify(), wires), whole) for each, whole in expressions]
    return list(zip(*sides)) or None


def _matrices_of_equal_variants(op: Any) -> Any:
    """Compares it with itself on other wires and at other angles, wherever they count as equal."""
    import contextlib

    import numpy as np
    import pennylane as qml

    variants = []
    with contextlib.suppress(NotImplementedError):  # a few templates decline
        variants.append(op.map_wires(dict(zip(op.wires, op.wires[::-1]))))
    if op.data and not any(map(np.ndim, op.data)):
        data = [*op.data[:-1], op.data[-1] + 2 * np.pi]
        variants.append(qml.ops.functions.bind_new_parameters(op, data))
    equals = [qml.matrix(each, op.wires) for each in variants if qml.equal(op, each)]
    return (equals, [qml.matrix(op, op.wires)] * len(equals)) if equals else None


def _generator(op: Any) -> Any:
    """Returns an observable whose claims can be tested: the generator, or else Z."""
    import pennylane as qml

    return op.generator() if op.has_generator else qml.Z(op.wires[:1])


OF_UNITARY: dict[str, View] = {
    "arithmetic on it and on its matrix": (_expressions, _matrices_of_expressions),
    "the terms of arithmetic on it and its matrix": (_expressions, _terms_of_expressions),
    "simplified arithmetic on it and its matrix": (_expressions, _simplified_expressions),
    "its equality and its matrix": _matrices_of_equal_variants,
    "its generator's diagonalizing gates and matrix": (
        _generator,
        claims.eigendecomposition_and_matrix,
    ),
}
