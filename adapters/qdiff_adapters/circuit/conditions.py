"""A condition is a Boolean function of bits, which is all that a running circuit can compute."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, Union

SLOTS = {"slots": True} if sys.version_info >= (3, 10) else {}  # for `dataclass`


class Node:
    """A node is a condition or an operation. Adapters may unpack it: `qubit, bit = measure`."""

    __slots__ = ()

    def __iter__(self: Any) -> Iterator[Any]:
        return iter([getattr(self, each.name) for each in fields(self) if each.compare])


@dataclass(frozen=True, **SLOTS)
class Equals(Node):
    """This holds if `bits`, least significant first, spell `value`, which may be too wide."""

    bits: tuple[int, ...]
    value: int


@dataclass(frozen=True, **SLOTS)
class Not(Node):
    """This holds if its operand does not."""

    operand: Condition


@dataclass(frozen=True, **SLOTS)
class Logic(Node):
    """This holds if all of its operands do, if any does, or if an odd number do."""

    operator: Literal["and", "or", "xor"]
    operands: tuple[Condition, ...]


Condition = Union[Equals, Not, Logic]

TRUE = Equals((), 0)
FALSE = Equals((), 1)


def is_set(bit: int) -> Condition:
    return Equals((bit,), 1)


def negate(condition: Condition) -> Condition:
    if isinstance(condition, Equals):
        if not condition.bits:
            return TRUE if condition.value else FALSE
        if len(condition.bits) == 1 and condition.value in (0, 1):
            return Equals(condition.bits, 1 - condition.value)
    return condition.operand if isinstance(condition, Not) else Not(condition)


def all_of(*conditions: Condition) -> Condition:
    return _join("and", conditions, neutral=TRUE, absorbing=FALSE)


def any_of(*conditions: Condition) -> Condition:
    return _join("or", conditions, neutral=FALSE, absorbing=TRUE)


def parity_of(*conditions: Condition) -> Condition:
    varying = tuple(each for each in conditions if each not in (TRUE, FALSE))
    parity = Logic("xor", varying) if len(varying) > 1 else next(iter(varying), FALSE)
    return negate(parity) if conditions.count(TRUE) % 2 else parity


def _join(
    operator: Literal["and", "or"],
    conditions: tuple[Condition, ...],
    neutral: Condition,
    absorbing: Condition,
) -> Condition:
    operands: dict[Condition, None] = {}
    for condition in conditions:
        if condition == absorbing:
            return absorbing
        if isinstance(condition, Logic) and condition.operator == operator:
            operands.update(dict.fromkeys(condition.operands))
        elif condition != neutral:
            operands[condition] = None
    return Logic(operator, tuple(operands)) if len(operands) > 1 else next(iter(operands), neutral)


def bits_of(condition: Condition) -> frozenset[int]:
    if isinstance(condition, Equals):
        return frozenset(condition.bits)
    if isinstance(condition, Not):
        return bits_of(condition.operand)
    return frozenset().union(*map(bits_of, condition.operands))


def map_comparisons(condition: Condition, change: Callable[[Equals], Condition]) -> Condition:
    """Replaces each comparison, and folds the constants that this leaves."""
    if isinstance(condition, Equals):
        return change(condition)
    if isinstance(condition, Not):
        return negate(map_comparisons(condition.operand, change))
    join = {"and": all_of, "or": any_of, "xor": parity_of}[condition.operator]
    return join(*(map_comparisons(operand, change) for operand in condition.operands))


def assume(condition: Condition, known: Mapping[int, int]) -> Condition:
    """Returns what is left of `condition` once some bits are known: TRUE or FALSE if all are."""

    def narrow(comparison: Equals) -> Condition:
        wanted: dict[int, int] = {}
        for place, bit in enumerate(comparison.bits):
            digit = comparison.value >> place & 1
            if (known[bit] if bit in known else wanted.setdefault(bit, digit)) != digit:
                return FALSE
        if comparison.value >> len(comparison.bits):
            return FALSE
        return Equals(tuple(wanted), sum(d << place for place, d in enumerate(wanted.values())))

    return map_comparisons(condition, narrow)
