"""Both readers use these to build conditions on measured bits, and to keep them small."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from qdiff_adapters.circuit.conditions import (
    FALSE,
    Condition,
    Equals,
    Logic,
    Not,
    all_of,
    any_of,
    assume,
    negate,
    parity_of,
)

ON_BITS: dict[str, Callable[[Condition, Condition], Condition]] = {
    "&": all_of,
    "|": any_of,
    "^": parity_of,
}
_SMALL_CONDITION = 32  # comparisons


def conjoin(conditions: Iterable[Condition]) -> Condition:
    """Returns `all_of` with the comparisons joined into one, which also finds contradictions."""
    bits: list[int] = []
    value = 0
    others = []
    for condition in conditions:
        if not isinstance(condition, Equals):
            others.append(condition)
        elif condition.value >> len(condition.bits):
            return FALSE
        else:
            value |= condition.value << len(bits)
            bits += condition.bits
    return all_of(assume(Equals(tuple(bits), value), {}), *others)


def is_small(condition: Condition) -> bool:
    """Says whether others may be built on this condition.

    Each step of that could double its size.
    """
    return weight(condition) <= _SMALL_CONDITION


def weight(condition: Condition) -> int:
    """Returns how many comparisons the condition holds."""
    if isinstance(condition, Logic):
        return sum(map(weight, condition.operands))
    return weight(condition.operand) if isinstance(condition, Not) else 1


def spells(bits: Sequence[Condition], raw: int) -> Condition:
    """Returns the condition that the bits, least significant first, make the number `raw`."""
    return conjoin(bit if raw >> place & 1 else negate(bit) for place, bit in enumerate(bits))
