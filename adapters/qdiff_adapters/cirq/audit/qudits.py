"""This module writes qudits as qubits: each level is a number in binary, the highest bit first.

The numbers past a qudit's last level are never reached, so a circuit keeps its states and outcomes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import cirq
import numpy as np
import sympy

from qdiff_adapters.interface import Unsupported
from qdiff_adapters.lift_gates import require_narrow

TRUSTED = "the matrices of gates on qudits"


class _Part(cirq.Qid):  # type: ignore[misc]
    """A part is one of the qubits that hold a qudit's level."""

    dimension = 2

    def __init__(self, qudit: Any, place: int) -> None:
        self._key = qudit, place

    def _comparison_key(self) -> Any:
        return self._key


def has_qudits(qids: Iterable[Any]) -> bool:
    return any(each.dimension != 2 for each in qids)


def _width(levels: int) -> int:
    return max(1, (levels - 1).bit_length())


def qubits_of(qids: Iterable[Any]) -> list[Any]:
    return [
        each if each.dimension == 2 else _Part(each, place)
        for each in qids
        for place in range(_width(each.dimension))
    ]


def bits_of(digits: Any, shape: Sequence[int]) -> Any:
    """Returns measured levels as bits, along the last axis. A level past the last gives no bit."""
    digits = np.asarray(digits, dtype=int)
    if digits.shape[-1] != len(shape) or set(shape) <= {2}:
        return digits
    columns = [
        np.where(digits[..., at] < levels, digits[..., at] >> place & 1, 2)
        for at, levels in enumerate(shape)
        for place in reversed(range(_width(levels)))
    ]
    return np.stack(columns, axis=-1)


def padded(values: Any, shape: Sequence[int]) -> Any:
    """Returns a vector or a matrix on these qudits, with zeros past each one's last level."""
    size = int(np.prod(shape))
    if set(shape) <= {2} or np.size(values) not in (size, size * size):
        return values
    axes = [*shape] * (1 if np.size(values) == size else 2)
    return np.pad(np.reshape(values, axes), [(0, (1 << _width(e)) - e) for e in axes]).ravel()


def on_qubits(circuit: Any) -> Any:
    """Returns a circuit of qubits that does the same. Raises Unsupported."""
    for op in circuit.all_operations():
        if not all(_reads_alike(each, circuit) for each in op.classical_controls):
            raise Unsupported("a condition reads the digits of qudits")
    operations = (each for op in circuit.all_operations() for each in _encoded(op.untagged))
    return cirq.FrozenCircuit(map(cirq.Moment, operations))


def _reads_alike(condition: Any, circuit: Any) -> bool:
    """Says whether the condition means the same of a key's bits as of its digits."""
    if type(condition) is cirq.KeyCondition:
        return True
    if type(condition) is cirq.SympyCondition and condition.expr.atoms(sympy.Indexed):
        return False
    shapes = (shapes_of_keys(circuit).get(str(key), ()) for key in condition.keys)
    return all(levels == 1 << _width(levels) for shape in shapes for levels in shape[1:])


def shapes_of_keys(circuit: Any) -> dict[str, Sequence[int]]:
    """Returns the levels of what each key measures, if the circuit has qudits."""
    if not has_qudits(circuit.all_qubits()):
        return {}
    measurements = (e for e in circuit.all_operations() if isinstance(e.gate, cirq.MeasurementGate))
    return {each.gate.key: cirq.qid_shape(each) for each in measurements}


def _encoded(op: Any) -> Iterator[Any]:
    if isinstance(op, cirq.ClassicallyControlledOperation):
        for each in _encoded(op.without_classical_controls().untagged):
            yield each.with_classical_controls(*op.classical_controls)
    elif isinstance(op, cirq.CircuitOperation) and not cirq.has_unitary(op):
        raise Unsupported("a subcircuit that is not unitary stands in a circuit of qudits")
    elif not has_qudits(op.qubits):
        yield op
    elif isinstance(op.gate, cirq.ResetChannel):
        yield from map(cirq.reset, qubits_of(op.qubits))
    elif isinstance(op.gate, cirq.MeasurementGate) and not op.gate.confusion_map:
        flips = [each for flip in inversions(op) for each in _encoded(flip)]
        yield from (*flips, cirq.measure(*qubits_of(op.qubits), key=op.gate.mkey), *flips)
    elif cirq.has_kraus(op) and not cirq.is_measurement(op):
        yield _by_matrices(op)
    else:
        raise Unsupported("an operation on qudits has no matrix, or is a noisy measurement")


def inversions(measurement: Any) -> Iterator[Any]:
    """Yields the gates of its invert mask, which swaps the levels 0 and 1."""
    for qid, is_inverted in zip(measurement.qubits, measurement.gate.full_invert_mask()):
        if is_inverted and (levels := qid.dimension) == 2:
            yield cirq.X(qid)
        elif is_inverted:
            swap = np.eye(levels)[[1, 0, *range(2, levels)]]
            yield cirq.MatrixGate(swap, qid_shape=(levels,)).on(qid)


def _by_matrices(op: Any) -> Any:
    qubits, shape = qubits_of(op.qubits), cirq.qid_shape(op)
    require_narrow("a gate on qudits", len(qubits))
    side = 1 << len(qubits)
    unused = np.diag(1 - padded(np.ones(shape), shape).ravel())
    matrices = [cirq.unitary(op)] if cirq.has_unitary(op) else cirq.kraus(op)
    first, *others = (padded(each, shape).reshape(side, side) for each in matrices)
    if others:
        return cirq.KrausChannel([first, *others, unused]).on(*qubits)
    return cirq.MatrixGate(first + unused, unitary_check=False).on(*qubits)
