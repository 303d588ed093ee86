"""This module finds the comparison that a user would write for a list of a register's values."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from qdiff_adapters.circuit.conditions import Condition, Equals, Logic


class Comparison(NamedTuple):
    """This compares a register, under a mask if there is one, with a value."""

    bits: tuple[int, ...]
    operator: str  # a function of Qiskit's `expr`
    mask: int | None
    value: int


def as_comparison(
    condition: Condition, registers: Collection[tuple[int, ...]]
) -> Comparison | None:
    """Returns `c == 0 or c == 1 or c == 2` as `c < 3`, and the like, or else None."""
    if not (isinstance(condition, Logic) and condition.operator == "or"):
        return None
    tests = [each for each in condition.operands if isinstance(each, Equals)]
    read = {tuple(each.bits) for each in tests}
    if len(tests) < len(condition.operands) or len(read) != 1:
        return None
    bits, values = read.pop(), {each.value for each in tests}
    size, low, high = 1 << len(bits), min(values), max(values)
    if bits not in registers or high >= size or len(values) == size:
        return None
    varying = 0
    for value in values:
        varying |= value ^ low
    if len(values) == 1 << bin(varying).count("1"):
        return Comparison(bits, "equal", size - 1 - varying, low)
    if len(values) == high + 1:
        return Comparison(bits, "less", None, high + 1)
    if len(values) == size - low:
        return Comparison(bits, "greater_equal", None, low)
    if len(values) == size - 1:
        return Comparison(bits, "not_equal", None, min(set(range(size)) - values))
    return None
