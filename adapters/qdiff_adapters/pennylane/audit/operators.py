"""This module says which operators cannot be judged, and how precisely the others are given."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.pennylane.lift_gates import PREPARATIONS
from qdiff_adapters.pennylane.sdk import pennylane as qml

_GATES = ("pennylane.ops.qubit", "pennylane.ops.op_math.controlled_ops", "pennylane.ops.identity")


def parts_of(values: Iterable[Any]) -> Iterator[Any]:
    """Yields the operators and the functions among the values, and all those inside them."""
    for each in values:
        if isinstance(each, qml.operation.Operator):
            yield each
            inner = [getattr(each, "base", None), getattr(each, "operands", None)]
            settings = [e for e in each.hyperparameters.values() if e is not inner[0]]
            yield from parts_of([*inner, *settings])
        elif isinstance(each, (list, tuple)):
            yield from parts_of(each)
        elif isinstance(each, functools.partial):
            yield each.func
        elif inspect.isroutine(each):
            yield each


def require_one_meaning(operations: Sequence[Any], operators: Sequence[Any]) -> None:
    """Raises Unsupported unless PennyLane alone says what the operators do, and says one thing."""
    for each in parts_of(operators):
        if not isinstance(each, qml.operation.Operator):
            raise Unsupported("a template holds a function, which would have to run again")
        if not type(each).__module__.startswith("pennylane.") or ".tests." in type(each).__module__:
            raise Unsupported(
                "an operator is not PennyLane's, and its code would have to run again"
            )
        is_root = isinstance(each, qml.ops.Pow) and not isinstance(each.z, int)
        if is_root and (each.base.data or each.base.arithmetic_depth) and each.z % 1:
            raise Unsupported("a fractional power's matrix and its decomposition may fairly differ")
    used: set[Any] = set()
    for op in operations:
        if op.name in ("Allocate", "Deallocate"):
            raise Unsupported("it allocates wires as it runs")
        if getattr(op, "work_wire_type", "") in ("zeroed", "clean") and used & {*op.work_wires}:
            raise Unsupported("a work wire that must be at 0 may not be")
        used.update(op.wires)


def require_own_rules(settings: Mapping[str, Any]) -> None:
    """Raises Unsupported if a transform's settings hold decompositions, which may be wrong."""
    if settings.get("fixed_decomps") or settings.get("alt_decomps"):
        raise Unsupported("the caller says how some of the gates are decomposed")


def is_plain_gate(op: Any) -> bool:
    """Says whether a state-vector device takes it as it is, or splits it with no loss."""
    return type(op).__module__.startswith(_GATES) and not any(map(np.ndim, op.data))


def rounding_in(operations: Sequence[Any]) -> float:
    """Returns how far the given states and matrices are from normalised and unitary.

    The lifter takes the nearest ones that are, and PennyLane takes them as they stand.
    """
    return sum(map(_rounding, parts_of(operations)))


def _rounding(op: Any) -> float:
    is_state = type(op) in PREPARATIONS or type(op) is qml.MottonenStatePreparation
    if not (is_state or type(op) in (qml.QubitUnitary, qml.DiagonalQubitUnitary)):
        return 0.0
    given = op.data[0]
    entries = np.asarray(given.toarray() if hasattr(given, "toarray") else given, dtype=complex)
    if is_state:
        return float(abs(np.linalg.norm(entries) - 1))
    if entries.ndim == 1:
        return float(np.abs(abs(entries) - 1).max())
    return float(np.linalg.norm(entries @ entries.conj().T - np.eye(len(entries))))
