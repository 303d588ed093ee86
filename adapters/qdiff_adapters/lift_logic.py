"""This module computes on unsigned integers whose digits are conditions, the lowest first."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Literal

from qdiff_adapters.circuit import Condition, Equals, Logic, Not
from qdiff_adapters.circuit.conditions import FALSE, TRUE
from qdiff_adapters.lifter_interface import NoMeaning

Number = Sequence[Condition]

_MAX_TERMS = 20_000  # of one condition; a product's digits grow exponentially with its width


def held_in(bits: Iterable[int]) -> list[Condition]:
    return [Equals((bit,), 1) for bit in bits]


def constant(value: int, width: int = 0) -> list[Condition]:
    return [TRUE if value >> place & 1 else FALSE for place in range(width or value.bit_length())]


def resized(number: Number, width: int) -> list[Condition]:
    return [*number, *[FALSE] * width][:width]


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Equals) and len(condition.bits) < 2:
        if not condition.bits:
            return FALSE if condition is TRUE else TRUE
        return Equals(condition.bits, 1 - condition.value)
    return condition.operand if isinstance(condition, Not) else Not(condition)


def all_of(*conditions: Condition) -> Condition:
    return _joined("and", conditions, TRUE, FALSE)


def any_of(*conditions: Condition) -> Condition:
    return _joined("or", conditions, FALSE, TRUE)


def _joined(
    operator: Literal["and", "or"], conditions: Number, neutral: Condition, absorbing: Condition
) -> Condition:
    if any(each is absorbing for each in conditions):
        return absorbing
    rest = [each for each in conditions if each is not neutral]
    return Logic(operator, tuple(rest)) if len(rest) > 1 else rest[0] if rest else neutral


def parity_of(*conditions: Condition) -> Condition:
    rest = [each for each in conditions if each is not TRUE and each is not FALSE]
    parity = Logic("xor", tuple(rest)) if len(rest) > 1 else rest[0] if rest else FALSE
    return negated(parity) if sum(each is TRUE for each in conditions) % 2 else parity


def pairs(left: Number, right: Number) -> Iterable[tuple[Condition, Condition]]:
    return zip_longest(left, right, fillvalue=FALSE)


def equal(left: Number, right: Number) -> Condition:
    """Returns the condition that two numbers are equal.

    It is one `Equals` where it can be, since that is what most SDKs and OpenQASM 2 can say.
    """
    same = all_of(*(negated(parity_of(*pair)) for pair in pairs(left, right)))
    if not isinstance(same, Logic) or same.operator != "and":
        return same
    single = [each for each in same.operands if isinstance(each, Equals) and len(each.bits) == 1]
    bits = [each.bits[0] for each in single]
    if len(set(bits)) < len(same.operands):
        return same
    return Equals(tuple(bits), sum(each.value << place for place, each in enumerate(single)))


def less(left: Number, right: Number) -> Condition:
    below: Condition = FALSE
    for one, other in pairs(left, right):
        below = _carry(negated(one), other, below)
    return below


def _carry(one: Condition, other: Condition, carried: Condition) -> Condition:
    return any_of(all_of(one, other), all_of(any_of(one, other), carried))


def added(left: Number, right: Number, carried: Condition = FALSE) -> list[Condition]:
    """Returns the sum, which is one digit wider than the wider of the two numbers."""
    digits = []
    for one, other in pairs(left, right):
        digits.append(parity_of(one, other, carried))
        carried = _carry(one, other, carried)
    return [*digits, carried]


def multiplied(left: Number, right: Number) -> list[Condition]:
    total: list[Condition] = []
    for place, digit in enumerate(right):
        if digit is not FALSE:
            total = added(total, [*[FALSE] * place, *(all_of(digit, each) for each in left)])
    return total


def shifted(number: Number, distance: Number, up: bool) -> list[Condition]:
    """Returns the number shifted up or down, within its width."""
    digits, width = list(number), len(number)
    for place, digit in enumerate(distance):
        step = min(1 << place, width)
        moved = resized([FALSE] * step + digits if up else digits[step:], width)
        digits = [
            any_of(all_of(digit, new), all_of(negated(digit), old))
            for new, old in zip(moved, digits)
        ]
    return digits


def bits_read(condition: Condition) -> set[int]:
    """Raises NoMeaning if the condition is too long to write out."""
    bits: set[int] = set()
    pending = [condition]
    for each in pending:
        if isinstance(each, Equals):
            bits.update(each.bits)
        else:
            pending += [each.operand] if isinstance(each, Not) else each.operands
        if len(pending) > _MAX_TERMS:
            raise NoMeaning(f"a classical expression takes over {_MAX_TERMS:,} operations on bits")
    return bits


def checked(condition: Condition) -> Condition:
    bits_read(condition)
    return condition
