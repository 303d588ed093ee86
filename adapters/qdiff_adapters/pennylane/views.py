"""These views are what PennyLane says of an operator in several ways.

See `qdiff_adapters.views`.
"""

from __future__ import annotations

from typing import Any

from qdiff_adapters.pennylane import algebra_views, claims, rule_views
from qdiff_adapters.pennylane.lift import MEASURED_VALUE
from qdiff_adapters.pennylane.native import taped, work_wires
from qdiff_adapters.pennylane.sdk import Conditional, MidMeasure, pennylane
from qdiff_adapters.views import Views

# These stand for a state, or hold only where a wire is 0, so their unitary is not settled.
_UNSETTLED = (pennylane.operation.StatePrepBase, getattr(pennylane, "TemporaryAND", MidMeasure))


def _nested(op: Any) -> list[Any]:
    return [op, *_nested(op.base)] if hasattr(op, "base") else [op]


def _describe_any(op: Any) -> tuple[str, set[Any]] | None:
    nested = _nested(op)
    if not op.wires or any(isinstance(each, (Conditional, MidMeasure)) for each in nested):
        return None
    return " of ".join(type(each).__name__ for each in nested), set(op.wires)


def _describe(op: Any) -> tuple[str, set[Any]] | None:
    nested, described = _nested(op), _describe_any(op)
    if not described or any(isinstance(each, _UNSETTLED) for each in nested) or work_wires(op):
        return None
    is_root = any(getattr(each, "z", 0) % 1 for each in nested)  # on whose branch they may differ
    return None if is_root or not (op.has_matrix or op.has_decomposition) else described


def _matrix_and_decomposition(op: Any) -> Any:
    import pennylane as qml

    if not (op.has_matrix and op.has_decomposition):
        return None
    parts = qml.tape.QuantumScript(op.decomposition())
    tape = qml.tape.QuantumScript([qml.Identity(op.wires), *parts])
    return op.matrix(), qml.matrix(tape, wire_order=op.wires)


def _decomposition_returned_and_queued(op: Any) -> Any:
    import pennylane as qml

    if not op.has_decomposition:
        return None
    with qml.queuing.AnnotatedQueue() as queued:
        made = op.decomposition()
    returned = qml.tape.QuantumScript(made)
    tapes = (qml.tape.QuantumScript([qml.Identity(op.wires), *e]) for e in (returned, queued.queue))
    return [qml.matrix(each, wire_order=op.wires) for each in tapes]


def _inverse_and_adjoint(op: Any) -> Any:
    import pennylane as qml

    if not op.has_adjoint:
        return None
    return qml.matrix(op.adjoint(), op.wires), qml.matrix(op, op.wires).conj().T


def _power_and_product(op: Any) -> Any:
    import numpy as np
    import pennylane as qml

    cubed = qml.matrix(qml.pow(op, 3, lazy=False), op.wires)
    return cubed, np.linalg.matrix_power(qml.matrix(op, op.wires), 3)


def _controlled_and_block(op: Any) -> Any:
    import numpy as np
    import pennylane as qml
    from scipy.linalg import block_diag

    controlled, whole = qml.ctrl(op, "control"), qml.matrix(op, op.wires)
    parts = controlled.decomposition() if controlled.has_decomposition else [controlled]
    wires = ["control", *op.wires]
    tape = qml.tape.QuantumScript([qml.Identity(wires), *qml.tape.QuantumScript(parts)])
    return qml.matrix(tape, wire_order=wires), block_diag(np.eye(len(whole)), whole)


def _copies_and_original(op: Any) -> Any:
    import copy

    import pennylane as qml

    rebound = qml.ops.functions.bind_new_parameters(op, op.data)
    copies = copy.deepcopy(op), type(op)._unflatten(*op._flatten()), rebound
    return [qml.matrix(each, op.wires) for each in copies], [qml.matrix(op, op.wires)] * 3


def _relabelled_and_original(op: Any) -> Any:
    import pennylane as qml

    labels = {wire: f"w{wire}" for wire in op.wires}
    try:
        moved = op.map_wires(labels)
    except NotImplementedError:  # a few templates decline, and their other views still count
        return None
    return qml.matrix(moved, list(labels.values())), qml.matrix(op, op.wires)


def _sparse_and_dense(op: Any) -> Any:
    import pennylane as qml

    try:
        return op.sparse_matrix(op.wires).toarray(), qml.matrix(op, op.wires)
    except (qml.operation.SparseMatrixUndefinedError, NotImplementedError, ValueError):
        return None


def _eigenvalues_and_matrix(op: Any) -> Any:
    import numpy as np

    if not op.has_matrix or len(op.wires) > 3:
        return None
    return np.poly(op.eigvals()), np.poly(op.matrix())


def _generator_and_matrix(op: Any) -> Any:
    import pennylane as qml
    from scipy.linalg import expm

    if not (op.has_generator and len(op.data) == 1):
        return None
    return expm(1j * op.data[0] * qml.matrix(op.generator(), op.wires)), qml.matrix(op, op.wires)


def _pauli_expansion_and_matrix(op: Any) -> Any:
    import pennylane as qml

    if op.pauli_rep is None:
        return None
    return op.pauli_rep.to_mat(op.wires), qml.matrix(op, op.wires)


def _matrices_of_equal_operators(first: Any, second: Any) -> Any:
    import pennylane as qml

    if not qml.equal(first, second):
        return None
    return qml.matrix(first, first.wires), qml.matrix(second, first.wires)


def _both_orders_of_commuting_operators(first: Any, second: Any) -> Any:
    import pennylane as qml

    try:
        if not qml.is_commuting(first, second):
            return None
    except Exception:  # it knows only some operators, and then claims nothing
        return None
    one, other = (qml.matrix(each, first.wires + second.wires) for each in (first, second))
    return one @ other, other @ one


def _measured_and_plain(text: str) -> Any:
    """Works out an expression in three measured values, and in plain bits, for all their values."""
    import itertools

    import pennylane as qml

    with qml.QueuingManager.stop_recording():
        measured = {name: qml.measure(name) for name in "abc"}
    try:
        value = eval(text, {}, measured)
    except TypeError:  # this release lacks the operator
        return None
    cases = [dict(zip("abc", bits)) for bits in itertools.product((0, 1), repeat=3)]
    names = [each.wires[0] for each in value.measurements]
    theirs = [float(value.processing_fn(*(case[name] for name in names))) for case in cases]
    return theirs, [float(eval(text.replace("~", "not "), {}, case)) for case in cases]


# Each operator between two values, and with a number on either side. `_measured_and_plain` runs
# no other text.
_EXPRESSIONS = [
    "~a",
    *(f"a {sign} b" for sign in "&|^"),
    *(
        form.format(sign)
        for sign in ("+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=")
        for form in ("(a + 1) {} 2", "2 {} (a + 2)", "(a + 2 * b) {} 2", "(a + 2 * b) {} (c + 1)")
    ),
    "0.5 * a",
    "(a + 2 * b) % 3",
    "(a - 2 * b) * (b + 3 * c) - a",
]

VIEWS = Views(
    lambda _, native: taped(native).tape.operations,
    _describe,
    {
        "its matrix and its decomposition": _matrix_and_decomposition,
        "its decomposition as returned and as queued": _decomposition_returned_and_queued,
        "its adjoint and its matrix": _inverse_and_adjoint,
        "its power and its matrix": _power_and_product,
        "its controlled form and its matrix": _controlled_and_block,
        "it and its copy": _copies_and_original,
        "it and its form on other wires": _relabelled_and_original,
        "its sparse and its dense matrix": _sparse_and_dense,
        "its eigenvalues and its matrix": _eigenvalues_and_matrix,
        "its generator and its matrix": _generator_and_matrix,
        "its Pauli expansion and its matrix": _pauli_expansion_and_matrix,
        **claims.OF_UNITARY,
        **algebra_views.OF_UNITARY,
        **rule_views.OF_UNITARY,
    },
    {
        "equality and the matrices": _matrices_of_equal_operators,
        "commutation and the matrices": _both_orders_of_commuting_operators,
    },
    {MEASURED_VALUE: (_measured_and_plain, _EXPRESSIONS)},
    _describe_any,
    {**claims.OF_ANY, **rule_views.OF_ANY},
)
