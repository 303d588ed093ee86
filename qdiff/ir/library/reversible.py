"""These library operations permute the basis states: swaps, parities and arithmetic."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Annotated

import numpy as np
from msgspec import Meta

from qdiff.ir.library.operation import (
    MAX_OPERANDS,
    Bit,
    LibraryOperation,
    Simpler,
    Width,
    Work,
    digits,
    droppable,
    require,
    with_item,
    without,
)
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import controlled
from qdiff_adapters.circuit import Gate

Constant = Annotated[int, Meta(ge=-(2**20), le=2**20)]
Addend = tuple[int, Sequence[int]]  # a number, and the qubits that must all be 1 for it to count


class _Reversible(LibraryOperation, frozen=True):
    def widths(self) -> Sequence[int]:
        """Returns the widths of the registers into which the operands fall."""
        raise NotImplementedError

    def image(self, *values: int) -> Sequence[int]:
        """Returns what the registers hold afterwards, each modulo its size."""
        raise NotImplementedError

    @property
    def num_operands(self) -> int:
        return sum(self.widths())

    def registers(self) -> list[range]:
        edges = itertools.accumulate(self.widths(), initial=0)
        return [range(*pair) for pair in itertools.pairwise(edges)]

    def matrix(self) -> Amplitudes:
        sizes = [2**width for width in self.widths()]
        matrix = np.zeros((2**self.num_operands,) * 2, dtype=np.complex128)
        for column, values in enumerate(itertools.product(*map(range, sizes))):
            matrix[np.ravel_multi_index(tuple(self.image(*values)), sizes, mode="wrap"), column] = 1
        return matrix


class Permutation(_Reversible, frozen=True):
    """Qubit i gets the state of qubit `sources[i]`."""

    KIND = "permutation"

    sources: tuple[int, ...]

    def check(self) -> None:
        is_whole = sorted(self.sources) == list(range(len(self.sources)))
        require(is_whole, "sources must hold each number from 0 on, once")

    def widths(self) -> Sequence[int]:
        return [1] * len(self.sources)

    def image(self, *values: int) -> Sequence[int]:
        return [values[source] for source in self.sources]

    def gates(self) -> Iterator[Gate]:
        holds = list(range(len(self.sources)))
        for qubit, source in enumerate(self.sources):
            if (other := holds.index(source)) != qubit:
                holds[qubit], holds[other] = source, holds[qubit]
                yield Gate("swap", (qubit, other))

    def simpler(self) -> Iterator[Simpler]:
        for gone in droppable(len(self.sources)):
            bridged = (self.sources[gone] if s == gone else s for s in without(self.sources, gone))
            yield Permutation(tuple(source - (source > gone) for source in bridged)), [gone]


class LinearFunction(_Reversible, frozen=True):
    """Qubit i gets the parity of the qubits that row i marks."""

    KIND = "linear_function"

    rows: Annotated[tuple[tuple[Bit, ...], ...], Meta(max_length=MAX_OPERANDS)]

    def check(self) -> None:
        require({len(row) for row in self.rows} == {len(self.rows)}, "the matrix must be square")
        require(is_invertible(self.rows), "the matrix must be invertible modulo 2")

    def widths(self) -> Sequence[int]:
        return [1] * len(self.rows)

    def image(self, *values: int) -> Sequence[int]:
        return [int(np.dot(row, values)) for row in self.rows]

    def gates(self) -> Iterator[Gate]:
        """Returns the row operations of Gaussian elimination, backwards."""
        rows, steps = np.array(self.rows), []

        def add(source: int, target: int) -> None:
            rows[target] ^= rows[source]
            steps.append(Gate("cx", (source, target)))

        for column in range(len(rows)):
            if not rows[column, column]:
                add(column + int(rows[column:, column].argmax()), column)
            for row in np.flatnonzero(rows[:, column]):
                if row != column:
                    add(column, int(row))
        return reversed(steps)

    def simpler(self) -> Iterator[Simpler]:
        rows = self.rows
        for gone in droppable(len(rows)):
            if is_invertible(minor := tuple(without(row, gone) for row in without(rows, gone))):
                yield LinearFunction(minor), [gone]
        for row, column in np.argwhere(rows):
            if is_invertible(fewer := with_item(rows, row, with_item(rows[row], column, 0))):
                yield LinearFunction(fewer), ()


def is_invertible(rows: Sequence[Sequence[int]]) -> bool:
    return bool(round(np.linalg.det(np.array(rows))) % 2)


def _additions(register: Sequence[int], addends: Sequence[Addend]) -> Iterator[Gate]:
    """Yields gates that add. A power of 2 flips each digit if all from it up to there are 1."""
    for number, qubits in addends:
        ends = [end for end, bit in enumerate(digits(number, len(register)), 1) if bit]
        for end in ends:
            for place in range(end):
                ones = [*qubits, *register[place + 1 : end]]
                yield controlled(Gate("x", (register[place],)), [(qubit, 1) for qubit in ones])


def _weighted(register: Sequence[int]) -> list[Addend]:
    return [(1 << power, [qubit]) for power, qubit in enumerate(reversed(register))]


class _Arithmetic(_Reversible, frozen=True):
    def _narrower(self, *fields: str) -> Iterator[Simpler]:
        """Narrows the first registers, whose widths are `fields`, also several at once."""
        yield from self._with_less_work()
        tops = {f: r[0] for f, r in zip(fields, self.registers(), strict=False) if len(r) > 1}
        for count in range(len(tops), 0, -1):
            for chosen in itertools.combinations(tops, count):
                narrower = self._with(**{field: getattr(self, field) - 1 for field in chosen})
                yield narrower, [tops[field] for field in chosen]


class Adder(_Arithmetic, frozen=True):
    """|a>|b> becomes |a>|a + b>, modulo the size of b."""

    KIND = "adder"

    a: Width
    b: Width
    work: Work = 0

    def widths(self) -> Sequence[int]:
        return self.a, self.b

    def image(self, *values: int) -> Sequence[int]:
        return values[0], sum(values)

    def gates(self) -> Iterator[Gate]:
        a, b = self.registers()
        return _additions(b, _weighted(a))

    def simpler(self) -> Iterator[Simpler]:
        return self._narrower("a", "b")


class CarryAdder(_Arithmetic, frozen=True):
    """|a>|0, b>|c> becomes |a>|a + b + c>|c>. The carry c is one qubit, or is absent."""

    KIND = "carry_adder"

    width: Width
    carry_in: bool = False

    def widths(self) -> Sequence[int]:
        return self.width, self.width + 1, int(self.carry_in)

    @property
    def zeroed(self) -> Sequence[int]:
        return [self.width]

    def image(self, *values: int) -> Sequence[int]:
        return values[0], sum(values), values[2]

    def gates(self) -> Iterator[Gate]:
        a, total, carry = self.registers()
        return _additions(total, _weighted(a) + _weighted(carry))

    def simpler(self) -> Iterator[Simpler]:
        if self.width > 1:
            yield self._with(width=self.width - 1), [0, self.width + 1]
        if self.carry_in:
            yield self._with(carry_in=False), [self.num_operands - 1]


class ConstantAdder(_Arithmetic, frozen=True):
    """|x> becomes |x + constant>, modulo its size."""

    KIND = "constant_adder"

    width: Width
    constant: Constant

    def widths(self) -> Sequence[int]:
        return [self.width]

    def image(self, *values: int) -> Sequence[int]:
        return [values[0] + self.constant]

    def gates(self) -> Iterator[Gate]:
        return _additions(range(self.width), [(self.constant, [])])

    def simpler(self) -> Iterator[Simpler]:
        yield from self._narrower("width")
        yield from ((self._with(constant=k), ()) for k in range(abs(self.constant))[:4])


class _WithResult(_Arithmetic, frozen=True, kw_only=True):
    """This kind of operation adds its result to its last register."""

    fresh: bool = False  # whether that register starts at 0

    @property
    def zeroed(self) -> Sequence[int]:
        return self.registers()[-1] if self.fresh else ()


class Multiplier(_WithResult, frozen=True):
    """|a>|b>|c> becomes |a>|b>|c + a b>, modulo the size of c."""

    KIND = "multiplier"

    a: Width
    b: Width
    c: Width

    def widths(self) -> Sequence[int]:
        return self.a, self.b, self.c

    def image(self, *values: int) -> Sequence[int]:
        a, b, c = values
        return a, b, c + a * b

    def gates(self) -> Iterator[Gate]:
        a, b, c = self.registers()
        pairs = itertools.product(_weighted(a), _weighted(b))
        return _additions(c, [(m * n, [*ps, *qs]) for (m, ps), (n, qs) in pairs])

    def simpler(self) -> Iterator[Simpler]:
        return self._narrower("a", "b", "c")


class WeightedSum(_WithResult, frozen=True):
    """This adds the weight of each qubit that is 1 to a last register, modulo its size."""

    KIND = "weighted_sum"

    weights: Annotated[tuple[Annotated[int, Meta(ge=0, le=2**20)], ...], Meta(min_length=1)]
    width: Width

    def widths(self) -> Sequence[int]:
        return [1] * len(self.weights) + [self.width]

    def image(self, *values: int) -> Sequence[int]:
        *bits, total = values
        return [*bits, total + int(np.dot(bits, self.weights))]

    def gates(self) -> Iterator[Gate]:
        addends = [(weight, [qubit]) for qubit, weight in enumerate(self.weights)]
        return _additions(self.registers()[-1], addends)

    def simpler(self) -> Iterator[Simpler]:
        top = len(self.weights)
        for qubit, weight in enumerate(self.weights):
            options = [(without(self.weights, qubit), [qubit])] if top > 1 else []
            options += [(with_item(self.weights, qubit, weight // 2), [])] if weight else []
            for weights, gone in options:
                width = min(self.width, max(1, sum(weights).bit_length()))
                spare = range(top, top + self.width - width)
                yield self._with(weights=weights, width=width), [*gone, *spare]


class Comparator(_WithResult, frozen=True):
    """The last qubit flips where the others spell at least `value`; or less, without `geq`."""

    KIND = "comparator"

    width: Width
    value: Constant
    geq: bool = True

    def widths(self) -> Sequence[int]:
        return self.width, 1

    def image(self, *values: int) -> Sequence[int]:
        number, flag = values
        return number, flag + ((number >= self.value) == self.geq)

    def gates(self) -> Iterator[Gate]:
        """Yields a flip for each digit at which a smaller number can first differ from `value`."""
        flip = Gate("x", (self.width,))
        if self.geq != (self.value >= 2**self.width):
            yield flip
        bits = digits(self.value, self.width) if 0 < self.value < 2**self.width else []
        for place, bit in enumerate(bits):
            if bit:
                yield controlled(flip, list(enumerate([*bits[:place], 0])))

    def simpler(self) -> Iterator[Simpler]:
        yield from self._narrower("width")
        yield from ((self._with(value=value), ()) for value in range(abs(self.value))[:9])
