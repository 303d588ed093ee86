"""Boolean functions of classical bits: all that a circuit can compute while it runs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Equals:
    """`bits`, least significant first, spell `value`. Never true if the value is too wide."""

    bits: tuple[int, ...]
    value: int


@dataclass(frozen=True, slots=True)
class Not:
    operand: Condition


@dataclass(frozen=True, slots=True)
class Logic:
    operator: Literal["and", "or", "xor"]
    operands: tuple[Condition, ...]


Condition = Equals | Not | Logic

TRUE = Equals((), 0)
FALSE = Equals((), 1)


def is_set(bit: int) -> Condition:
    return Equals((bit,), 1)


def negate(condition: Condition) -> Condition:
    match condition:
        case Equals((), value):
            return TRUE if value else FALSE
        case Equals((bit,), 0 | 1 as value):
            return Equals((bit,), 1 - value)
        case Not(operand):
            return operand
    return Not(condition)


def all_of(*conditions: Condition) -> Condition:
    return _join("and", conditions, neutral=TRUE, absorbing=FALSE)


def any_of(*conditions: Condition) -> Condition:
    return _join("or", conditions, neutral=FALSE, absorbing=TRUE)


def parity_of(*conditions: Condition) -> Condition:
    varying = tuple(each for each in conditions if each not in (TRUE, FALSE))
    parity = Logic("xor", varying) if len(varying) > 1 else varying[0] if varying else FALSE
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
    match condition:
        case Equals(bits):
            return frozenset(bits)
        case Not(operand):
            return bits_of(operand)
        case Logic(_, operands):
            return frozenset().union(*map(bits_of, operands))


def map_comparisons(condition: Condition, change: Callable[[Equals], Condition]) -> Condition:
    """Replace each comparison, and fold the constants that this leaves."""
    match condition:
        case Equals():
            return change(condition)
        case Not(operand):
            return negate(map_comparisons(operand, change))
        case Logic(operator, operands):
            join = {"and": all_of, "or": any_of, "xor": parity_of}[operator]
            return join(*(map_comparisons(operand, change) for operand in operands))


def assume(condition: Condition, known: Mapping[int, int]) -> Condition:
    """What is left of `condition` once some bits are known; TRUE or FALSE if all of them are."""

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
