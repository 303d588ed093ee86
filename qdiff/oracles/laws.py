"""Reversibility and the conservation of entropy. Neither needs a reference.

Both work on a circuit's unitary fragment: its gates, without what measures or decides.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from qdiff.ir.circuit import Circuit, Gate, Measure, Operation, Undo, rewrite, walk
from qdiff.ir.distribution import Distribution
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import inverses
from qdiff.oracles.case import Case
from qdiff.reference import Expected

# Entropy changes this much faster than the states, at most, for inputs that overlap as ours do.
ENTROPY_SENSITIVITY = 30


def _fragment(case: Case) -> list[Gate]:
    plain = rewrite(case.circuit.body, lambda op: inverses(op) if isinstance(op, Undo) else [op])
    return [op for op in walk(plain) if isinstance(op, Gate) and op.qubits]


def _scrambled(qubits: Sequence[int]) -> list[Gate]:
    """An input off every axis in turn. Clifford gates, so that every simulator takes it."""
    turns = (["h"], ["h", "s"], ["x"])
    return [Gate(name, (qubit,)) for qubit in qubits for name in turns[qubit % 3]]


def _measured(width: int, gates: list[Operation]) -> Circuit:
    return Circuit.of(width, width, [*gates, *(Measure(qubit, qubit) for qubit in range(width))])


def there_and_back(case: Case) -> Case | None:
    """Prepares an input, applies the fragment and the SDK's inverse of it, and unprepares."""
    gates, width = _fragment(case), case.circuit.num_qubits
    if not gates:
        return None
    undo = Undo(tuple(gates))
    prepare = _scrambled(range(width))
    unprepare = [Gate("sdg" if g.name == "s" else g.name, g.qubits) for g in reversed(prepare)]
    back_at_zero = Expected(Distribution.of(width, {0: 1.0}), None, frozenset())
    return Case.of(_measured(width, [*prepare, *gates, undo, *unprepare]), back_at_zero)


def mixture(case: Case) -> list[Case]:
    """The fragment on inputs that overlap as `input_overlaps` says."""
    gates, width = _fragment(case), case.circuit.num_qubits
    if not gates:
        return []
    qubits = sorted({qubit for gate in gates for qubit in gate.qubits})
    tilts = [[], *([Gate("h", (qubit,))] for qubit in dict.fromkeys((qubits[0], qubits[-1])))]
    return [Case.of(_measured(width, [*tilt, *_scrambled(range(width)), *gates])) for tilt in tilts]


def input_overlaps(count: int) -> Amplitudes:
    """|0...0> and states with one qubit in |+>, before a unitary that they all share."""
    root = np.sqrt(0.5)
    overlaps = np.array([[1, root, root], [root, 1, 0.5], [root, 0.5, 1]], dtype=np.complex128)
    return overlaps[:count, :count]


def overlaps_of(states: Sequence[Amplitudes]) -> Amplitudes:
    return np.array([[np.vdot(first, second) for second in states] for first in states])


def entropy(overlaps: Amplitudes) -> float:
    """Von Neumann's, in bits, of an even mixture: it has the spectrum of the states' overlaps."""
    spectrum = np.linalg.eigvalsh(overlaps / len(overlaps))
    spectrum = spectrum[spectrum > 0]
    return float(-spectrum @ np.log2(spectrum))
