"""These checks must hold of a user's circuit before its own SDK is held to its lifted meaning."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.circuit import (
    Circuit,
    Definition,
    Gate,
    Matrix,
    Measure,
    Store,
    bodies_of,
)
from qdiff_adapters.interface import Unsupported

_ROUNDING = 1e-12


def walk(body: Sequence[Any]) -> Iterator[Any]:
    """Yields every operation, and each `Definition` and `Matrix` once."""
    bodies, seen = [body], set()
    for each in bodies:
        for op in each:
            yield op
            if type(op) is not Gate:
                bodies += bodies_of(op)
            elif op.definition is not None and id(op.definition) not in seen:
                seen.add(id(op.definition))
                yield op.definition
                bodies += [op.definition.body] if isinstance(op.definition, Definition) else []


def require_unitary(circuit: Circuit) -> None:
    """Raises Unsupported for a matrix that is not unitary to within rounding.

    The reference takes the nearest unitary matrix, and an SDK takes the matrix as it is.
    """
    for each in walk(circuit.body):
        if isinstance(each, Matrix):
            values = np.asarray(each.values, complex)
            error = np.abs(values @ values.conj().T - np.eye(len(values))).max()
            if error > _ROUNDING:
                raise Unsupported(f"the matrix of {each.name} is unitary only to {error:.0e}")


def measurements_left(circuit: Circuit, idle: Sequence[int]) -> set[int]:
    """Returns the bits that are still written once the idle qubits are left out."""
    left: set[int] = set()
    lost: set[int] = set()
    for op in walk(circuit.body):
        if isinstance(op, (Measure, Store)):
            (lost if isinstance(op, Measure) and op.qubit in idle else left).add(op.bit)
    if left & lost:
        raise Unsupported("an idle qubit is measured into a bit that is also written elsewhere")
    return left
