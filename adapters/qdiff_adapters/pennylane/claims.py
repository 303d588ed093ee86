"""These views hold what an operator claims of itself to what it does.

See `qdiff_adapters.views`.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from qdiff_adapters.views import View

# By the method's name, the error by which it says that it is not defined.
_UNDEFINED = {
    "matrix": "MatrixUndefinedError",
    "sparse_matrix": "SparseMatrixUndefinedError",
    "decomposition": "DecompositionUndefinedError",
    "adjoint": "AdjointUndefinedError",
    "generator": "GeneratorUndefinedError",
    "diagonalizing_gates": "DiagGatesUndefinedError",
}


def _claim_and_method(op: Any, method: str, error: str) -> Any:
    """Compares `has_METHOD` with whether the method is defined."""
    import pennylane as qml

    claim = getattr(op, f"has_{method}", None)
    if claim is None or len(op.wires) > 6:
        return None
    try:
        getattr(op, method)()
        is_defined = True
    except getattr(qml.operation, error):
        is_defined = False
    return float(claim), float(is_defined)


def _pickled(op: Any) -> Any:
    """Returns it with its pickled copy. A user's functions and classes travel by reference."""
    import io
    import pickle
    import types

    import pennylane as qml

    kept: list[Any] = []
    subroutine = getattr(qml.templates, "Subroutine", type)

    class Writer(pickle.Pickler):
        def persistent_id(self, value: Any) -> Any:
            # A Subroutine is a decorated function.
            is_code = isinstance(value, (type, types.FunctionType, subroutine))
            if not is_code or str(value.__module__).startswith("pennylane."):
                return None
            kept.append(value)
            return len(kept) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: Any) -> Any:
            return kept[place]

    stored = io.BytesIO()
    Writer(stored).dump(op)
    return op, Reader(io.BytesIO(stored.getvalue())).load()


def _equality_of_copy(pair: Any) -> Any:
    import pennylane as qml

    return float(qml.equal(*pair)), 1.0


def _matrices_of_copy(pair: Any) -> Any:
    import pennylane as qml

    return [qml.matrix(each, pair[0].wires) for each in pair]


def _hermiticity_and_matrix(op: Any) -> Any:
    """Only a "yes" is a claim, since the property is a quick check that may miss."""
    import pennylane as qml

    name = "is_verified_hermitian" if hasattr(op, "is_verified_hermitian") else "is_hermitian"
    if not getattr(op, name):
        return None
    whole = qml.matrix(op, op.wires)
    return whole, whole.conj().T


def eigendecomposition_and_matrix(op: Any) -> Any:
    import numpy as np
    import pennylane as qml

    if not (op.has_diagonalizing_gates and op.has_matrix):
        return None
    getattr(qml.ops.CompositeOp, "_eigs", {}).clear()  # or earlier circuits would have a say
    gates = qml.tape.QuantumScript([qml.Identity(op.wires), *op.diagonalizing_gates()])
    change = qml.matrix(gates, wire_order=op.wires)
    return change.conj().T @ np.diag(op.eigvals()) @ change, qml.matrix(op, op.wires)


def _basis_and_matrix(op: Any) -> Any:
    """A gate in the basis X commutes with X on its target. With more targets, nothing is said."""
    import pennylane as qml

    targets = [wire for wire in op.wires if wire not in getattr(op, "control_wires", ())]
    if getattr(op, "basis", None) not in ("X", "Y", "Z") or len(targets) != 1:
        return None
    pauli, whole = getattr(qml, op.basis)(targets).matrix(op.wires), qml.matrix(op, op.wires)
    return pauli @ whole, whole @ pauli


def _control_wires_and_matrix(op: Any) -> Any:
    """A control keeps its value, so the gate commutes with Z on it."""
    import pennylane as qml

    signs = [qml.Z([wire]).matrix(op.wires) for wire in getattr(op, "control_wires", ())]
    if not signs:
        return None
    whole = qml.matrix(op, op.wires)
    return [each @ whole for each in signs], [whole @ each for each in signs]


def _rotation_angles_and_matrix(op: Any) -> Any:
    import numpy as np
    import pennylane as qml

    if len(op.wires) != 1 or not hasattr(op, "single_qubit_rot_angles"):
        return None
    try:
        turn = qml.Rot.compute_matrix(*map(float, op.single_qubit_rot_angles()))
    except NotImplementedError:
        return None
    whole = qml.matrix(op)
    return turn * np.exp(1j * np.angle(np.vdot(turn, whole))), whole


def _frequencies_and_matrix(op: Any) -> Any:
    """Gives an expectation value as each parameter moves, and its best fit by the frequencies."""
    import numpy as np
    import pennylane as qml

    if not (op.data and op.has_matrix) or any(map(np.ndim, op.data)):
        return None
    try:
        claimed = getattr(op, "parameter_frequencies", ())
    except qml.operation.ParameterFrequenciesUndefinedError:
        return None
    if len(claimed) != len(op.data):
        return None
    rng = np.random.default_rng(0)
    start, end = rng.normal(size=(2, 2 ** len(op.wires), 2)) @ [1, 1j] / 2 ** (len(op.wires) / 2)
    values, fits = [], []
    for place, frequencies in enumerate(claimed):
        if len(frequencies) > 8:  # so many would fit nearly anything
            continue
        points = rng.uniform(-6, 6, 2 * len(frequencies) + 3)
        rows = ([*op.data[:place], point, *op.data[place + 1 :]] for point in points)
        moved = (qml.ops.functions.bind_new_parameters(op, row) for row in rows)
        found = [abs(end @ each.matrix() @ start) ** 2 for each in moved]
        phases = np.outer(points, [0, *frequencies])
        waves = np.hstack([np.cos(phases), np.sin(phases)])
        values += found
        fits += list(waves @ np.linalg.lstsq(waves, found, rcond=None)[0])
    return (values, fits) if values else None


def _member(op: Any, attribute: str) -> Any:
    """Returns the operator if that set of `ops.qubit.attributes` holds it."""
    from pennylane.ops.qubit import attributes

    return op if op in getattr(attributes, attribute, ()) else None


def _square_and_identity(op: Any) -> Any:
    import numpy as np

    return op and (op.matrix() @ op.matrix(), np.eye(2 ** len(op.wires)))


def _exchanged_and_original(op: Any, fixed: int) -> Any:
    """Exchanges each two neighbours among the wires, but for the last `fixed` of them."""
    if op is None or len(op.wires) - fixed < 2:
        return None
    wires = list(op.wires)
    orders = [
        [*wires[:at], wires[at + 1], wires[at], *wires[at + 2 :]]
        for at in range(len(wires) - fixed - 1)
    ]
    return [op.matrix(order) for order in orders], [op.matrix()] * len(orders)


def _diagonal_and_matrix(op: Any) -> Any:
    import numpy as np

    return op and (np.diag(op.eigvals()), op.matrix())


def _summed_and_composed(op: Any) -> Any:
    """The set's documentation exempts Rot, whose angles do not add."""
    import pennylane as qml

    if op is None or op.name == "Rot":
        return None
    other, both = (
        qml.ops.functions.bind_new_parameters(op, [angle]) for angle in (0.7, op.data[0] + 0.7)
    )
    return both.matrix(), other.matrix() @ op.matrix()


def _generator_squared_and_identity(op: Any) -> Any:
    """The generator may be a unitary with a factor, so its square is a multiple of the identity."""
    import numpy as np
    import pennylane as qml

    if op is None:
        return None
    generator = qml.matrix(op.generator(), op.wires)
    square = generator @ generator.conj().T
    return square, square[0, 0] * np.eye(len(square))


def _batch_and_its_rows(op: Any) -> Any:
    """Complex conjugates make a second row that is as valid as the first."""
    import numpy as np
    import pennylane as qml

    if op is None or op.batch_size or any(hasattr(each, "toarray") for each in op.data):
        return None
    other = [np.conj(each) if np.iscomplexobj(each) else -np.asarray(each) for each in op.data]
    rows = [op.data, other, [np.stack(pair) for pair in zip(op.data, other)]]
    first, second, batch = (qml.ops.functions.bind_new_parameters(op, row) for row in rows)
    return qml.matrix(batch, op.wires), [qml.matrix(each, op.wires) for each in (first, second)]


_ATTRIBUTES: dict[str, Any] = {
    "self_inverses": _square_and_identity,
    "symmetric_over_all_wires": partial(_exchanged_and_original, fixed=0),
    "symmetric_over_control_wires": partial(_exchanged_and_original, fixed=1),
    "diagonal_in_z_basis": _diagonal_and_matrix,
    "composable_rotations": _summed_and_composed,
    "has_unitary_generator": _generator_squared_and_identity,
    "supports_broadcasting": _batch_and_its_rows,
}

OF_UNITARY: dict[str, View] = {
    "its pickle and its matrix": (_pickled, _matrices_of_copy),
    "its claim to be Hermitian and its matrix": _hermiticity_and_matrix,
    "its diagonalizing gates and its matrix": eigendecomposition_and_matrix,
    "its basis and its matrix": _basis_and_matrix,
    "its control wires and its matrix": _control_wires_and_matrix,
    "its rotation angles and its matrix": _rotation_angles_and_matrix,
    "its parameter frequencies and its matrix": _frequencies_and_matrix,
    **{
        f"its place in {name} and its matrix": (partial(_member, attribute=name), view)
        for name, view in _ATTRIBUTES.items()
    },
}

OF_ANY: dict[str, View] = {
    "it and its pickle": (_pickled, _equality_of_copy),
    **{
        f"has_{method} and its method": partial(_claim_and_method, method=method, error=error)
        for method, error in _UNDEFINED.items()
    },
}
