"""This module measures how deep a circuit is, in whichever form it comes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any


def depth_and_pairs(operations: Iterable[Sequence[Any]]) -> tuple[int, int]:
    """Returns the depth, and how many operations act on two qubits or more, given their qubits."""
    levels: dict[Any, int] = {}
    pairs = 0
    for qubits in operations:
        levels.update(dict.fromkeys(qubits, 1 + max((levels.get(q, 0) for q in qubits), default=0)))
        pairs += len(qubits) > 1
    return max(levels.values(), default=0), pairs
