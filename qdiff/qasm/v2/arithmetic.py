"""This module turns integer arithmetic on measured bits into logic that a circuit can compute."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable

from qdiff.qasm.builder import truncated_quotient
from qdiff.qasm.errors import QasmError, QasmUnsupportedError
from qdiff.qasm.limits import check_steps
from qdiff.qasm.logic import ON_BITS, weight
from qdiff_adapters.circuit.conditions import (
    FALSE,
    TRUE,
    Condition,
    all_of,
    any_of,
    negate,
    parity_of,
)

# Two's complement, least significant bit first. The last bit is the sign, and repeats for ever.
Number = tuple[Condition, ...]

WIDTH = 64  # as in Quantinuum's emulator

_HEAVIEST = 4  # comparisons in a condition that others are built on
_ON_CONSTANTS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": truncated_quotient,
}


def constant(value: int) -> Number:
    return tuple(TRUE if value >> place & 1 else FALSE for place in range(value.bit_length() + 1))


def resized(number: Number, width: int) -> Number:
    return number[:width] + number[-1:] * (width - len(number))


def _value_of(number: Number) -> int | None:
    if any(bit not in (TRUE, FALSE) for bit in number):
        return None
    unsigned = sum(1 << place for place, bit in enumerate(number) if bit == TRUE)
    return unsigned - ((number[-1] == TRUE) << len(number))


class Arithmetic:
    """This arithmetic wraps around at `width` bits. `keep` puts a condition into a scratch bit."""

    def __init__(self, keep: Callable[[Condition], Condition]) -> None:
        self.width = WIDTH
        self._keep = keep
        self._steps = 0

    def step(self, count: int = 1) -> None:
        self._steps += count
        check_steps(self._steps)

    def inverted(self, number: Number) -> Number:
        return self._number(map(negate, number))

    def negated(self, number: Number) -> Number:
        return self._difference((FALSE,), number)

    def binary(self, symbol: str, left: Number, right: Number) -> Number:
        _check_right_operand(symbol, right)
        if symbol in ON_BITS:
            width = max(len(left), len(right))
            return self._number(map(ON_BITS[symbol], resized(left, width), resized(right, width)))
        first, second = _value_of(left), _value_of(right)
        if symbol in _ON_CONSTANTS and first is not None and second is not None:
            return self._number(constant(_ON_CONSTANTS[symbol](first, second)))
        return {
            "+": self._sum,
            "-": self._difference,
            "*": self._product,
            "/": self._quotient,
            "**": self._power,
            "<<": self._shifted_left,
            ">>": self._shifted_right,
        }[symbol](left, right)

    def _light(self, bit: Condition) -> Condition:
        self.step()
        return bit if weight(bit) <= _HEAVIEST else self._keep(bit)

    def _number(self, bits: Iterable[Condition]) -> Number:
        kept = list(bits)[: self.width]
        while len(kept) > 1 and kept[-1] == kept[-2]:
            kept.pop()
        return tuple(map(self._light, kept))

    def _chosen(self, condition: Condition, then: Number, otherwise: Number) -> Number:
        width = max(len(then), len(otherwise))
        return self._number(
            a if a == b else any_of(all_of(condition, a), all_of(negate(condition), b))
            for a, b in zip(resized(then, width), resized(otherwise, width), strict=True)
        )

    def _sum(self, left: Number, right: Number, carry: Condition = FALSE) -> Number:
        width, digits = max(len(left), len(right)) + 1, []
        for a, b in zip(resized(left, width), resized(right, width), strict=True):
            digits.append(parity_of(a, b, carry))
            carry = self._light(any_of(all_of(a, b), all_of(any_of(a, b), carry)))
        return self._number(digits)

    def _difference(self, left: Number, right: Number) -> Number:
        return self._sum(left, self.inverted(right), TRUE)

    def _product(self, left: Number, right: Number) -> Number:
        check_steps(len(left) * (len(right) - right.count(FALSE)))  # before the work is done
        total: Number = (FALSE,)
        for place, bit in enumerate(right):
            if bit != FALSE:
                term = self._number(all_of(bit, each) for each in (FALSE,) * place + left)
                total = (self._difference if place == len(right) - 1 else self._sum)(total, term)
        return total

    def _negated_if(self, condition: Condition, number: Number) -> Number:
        if condition == FALSE:
            return number
        return self._chosen(condition, self.negated(number), number)

    def _quotient(self, left: Number, right: Number) -> Number:
        """Divides by long division of the magnitudes, which rounds towards zero."""
        check_steps(len(left) * len(right))
        self.width += 2  # room for the magnitude of the lowest number, and for twice a remainder
        dividend, divisor = (self._negated_if(each[-1], each) for each in (left, right))
        divisor = (*divisor[:-1], FALSE)
        rest: Number = (FALSE,)
        digits: Number = (FALSE,)
        for bit in reversed(dividend[:-1]):
            rest = (bit, *rest)
            reduced = self._difference(rest, divisor)
            fits = negate(reduced[-1])
            rest = (*resized(self._chosen(fits, reduced, rest), len(divisor) - 1), FALSE)
            digits = (fits, *digits)
        self.width -= 2
        return self._number(self._negated_if(self._light(parity_of(left[-1], right[-1])), digits))

    def _power(self, base: Number, exponent: Number) -> Number:
        result = constant(1)
        for bit in reversed(exponent[:-1]):
            result = self.binary("*", result, result)
            if bit != FALSE:
                result = self._chosen(bit, self.binary("*", result, base), result)
        return result

    def _shifted_left(self, number: Number, distance: Number) -> Number:
        for place, bit in enumerate(distance):
            if bit != FALSE:
                number = self._chosen(bit, (FALSE,) * min(1 << place, self.width) + number, number)
        return number

    def _shifted_right(self, number: Number, distance: Number) -> Number:
        for place, bit in enumerate(distance):
            if bit != FALSE:
                number = self._chosen(bit, number[min(1 << place, len(number) - 1) :], number)
        return number


def _check_right_operand(symbol: str, right: Number) -> None:
    if symbol == "/" and TRUE not in right:
        if _value_of(right) == 0:
            raise QasmError("this divides by zero")
        raise QasmUnsupportedError("a divisor that measured bits may make 0 is not supported")
    if symbol in ("**", "<<", ">>") and right[-1] != FALSE:
        raise QasmUnsupportedError(f"the right side of '{symbol}' may be negative: not supported")
