"""This module finds the gates whose angles a user gives beside the circuit, as parameters."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from qdiff import qasm
from qdiff.checks import Case
from qdiff.ir.gradient_inputs import plain
from qdiff_adapters.circuit import Circuit, Gate, walk

_SHIFT = 1e-4


def gates_with_given_angles(
    case: Case,
    read: Callable[[qasm.Params], qasm.Program],
    lift: Callable[[Mapping[str, float]], Case],
) -> frozenset[Gate]:
    """Returns the gates that are gone once every parameter has moved a little."""
    point = case.native.original.values if case.native else {}
    # Each moves by another amount, or a difference of two would stay as it is.
    names = point or case.inputs
    shifts = {name: _SHIFT * number**0.5 for number, name in enumerate(names, 1)}
    if not shifts:
        return frozenset()
    try:
        if case.native:
            moved = lift({name: at + shifts[name] for name, at in point.items()}).written
        else:
            moves = {qasm.MOVED + name: shift for name, shift in shifts.items()}
            moved = read({qasm.AS_SYMBOLS: 1, **moves}).circuit
    except qasm.QasmError:  # so any gate may be one
        return _gates(case.written)
    return _gates(case.written) - _gates(moved)


def _gates(circuit: Circuit) -> frozenset[Gate]:
    return frozenset(op for op in walk(plain(circuit).body) if isinstance(op, Gate))
