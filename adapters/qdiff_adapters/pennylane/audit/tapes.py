"""This module keeps the tape of a recorded call, and makes one of plain numbers for the lifter."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.observables import MATRIX_QUBITS
from qdiff_adapters.pennylane.audit.operators import require_one_meaning
from qdiff_adapters.pennylane.audit.tensors import plain
from qdiff_adapters.pennylane.lift import require_bounds_kept
from qdiff_adapters.pennylane.sdk import pennylane as qml
from qdiff_adapters.recording.hooks import Begun, Subject


class Snapshot(NamedTuple):
    """This is what a tape held before a call, which may empty it."""

    operations: Sequence[Any]
    measurements: Sequence[Any]
    shots: Any

    @classmethod
    def of(cls, tape: Any) -> Snapshot:
        return cls(tuple(tape.operations), tuple(tape.measurements), tape.shots)

    def operators(self) -> list[Any]:
        """Returns all that has parameters: the operations, and then the observables."""
        return [*self.operations, *(e.obs for e in self.measurements if e.obs is not None)]

    def parameters(self) -> list[Any]:
        return [each for op in self.operators() for each in op.data]

    def rows(self) -> Sequence[int | None]:
        """Returns the rows of its batch, or None alone if it is not broadcast."""
        for op in self.operations:
            if size := getattr(op, "batch_size", None):
                return range(size)
        return [None]

    def width(self) -> int:
        return len({wire for op in self.operations for wire in op.wires.labels})

    def subjects(self, begin: Callable[[int | None], Begun], name: str = "") -> list[Subject]:
        width, length = self.width(), len(self.operations)
        return [Subject(width, length, partial(begin, row), name) for row in self.rows()]

    def at(self, row: int | None, parameters: Sequence[Any] | None = None) -> Any:
        """Returns the tape of one row, with its own parameters or these. Raises Unsupported."""
        if qml.capture.enabled():
            raise Unsupported("program capture is on")
        plain([op.wires.labels for op in self.operations])  # JAX may trace these too
        require_one_meaning(self.operations, self.operators())
        values = iter(self.parameters() if parameters is None else parameters)
        operations = [_bound(op, values, row) for op in self.operations]
        measurements = [*map(copy.copy, self.measurements)]
        for each in measurements:
            if each.obs is not None:
                each.obs = _readable(_bound(each.obs, values, None))
        tape = qml.tape.QuantumScript(operations, measurements)
        require_bounds_kept(tape)
        return tape


def is_tape(value: Any) -> bool:
    return isinstance(value, qml.tape.QuantumScript)


def tapes_in(given: Any) -> list[Snapshot]:
    """Returns the tapes of a batch, or the one tape. Any other argument has none."""
    batch = given if isinstance(given, (list, tuple)) else [given]
    return [*map(Snapshot.of, batch)] if all(map(is_tape, batch)) else []


def row_of(op: Any, values: Sequence[Any], row: int | None) -> list[Any]:
    """Returns one row of values that have the shapes of the operator's parameters."""
    if row is None or op.batch_size is None:
        return list(values)
    if hasattr(op, "operands") or hasattr(op, "scalar"):
        raise Unsupported(f"{op.name} is broadcast in one of its parts")
    return [e[row] if np.ndim(e) > axes else e for e, axes in zip(values, op.ndim_params)]


def _bound(op: Any, values: Iterator[Any], row: int | None) -> Any:
    own = row_of(op, [plain(next(values)) for _ in op.data], row)
    if all(new is old for new, old in zip(own, op.data)):
        return op
    return qml.ops.functions.bind_new_parameters(op, own)


def _readable(observable: Any) -> Any:
    """Returns the observable in a form that has Pauli terms or a matrix. Raises Unsupported."""
    if observable.batch_size is not None:
        raise Unsupported("an observable is broadcast")
    if observable.pauli_rep is not None or observable.has_matrix:
        return observable
    if observable.name != "SparseHamiltonian" or len(observable.wires) > MATRIX_QUBITS:
        raise Unsupported(f"the observable {observable.name} has no small matrix")
    return qml.Hermitian(observable.data[0].toarray(), observable.wires)


def reading(operations: Sequence[Any], wires: Sequence[Any]) -> Any:
    """Returns a tape of the operations that reads these wires, each into the next bit."""
    return qml.tape.QuantumScript(operations, [qml.probs(wires=wires)] if wires else [])
