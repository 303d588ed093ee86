"""This module removes the scratch bits that turned out not to be needed, and numbers the rest."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count

from qdiff.ir.compact import read_by, with_comparisons
from qdiff.qasm.logic import is_small, spells
from qdiff_adapters.circuit import (
    Body,
    Circuit,
    If,
    Measure,
    Nested,
    Operation,
    Store,
    While,
    bodies_of,
    rewrite,
    walk,
)
from qdiff_adapters.circuit.conditions import Condition, Equals, bits_of, is_set


def tidy(circuit: Circuit, frozen: set[int]) -> Circuit:
    if circuit.num_bits == len(circuit.output_bits):
        return circuit
    body = _drop_unread(circuit.body, set(circuit.output_bits))
    body = _inline_copies(body, frozen)
    body = _measure_in_place(_drop_unread(body, set(circuit.output_bits)), frozen)
    numbers: dict[int, int] = defaultdict(count().__next__)
    registers = []
    for register in circuit.bit_registers:
        start, *_ = [numbers[bit] for bit in register.indices]
        registers.append(register._replace(start=start))
    body = _renamed(body, numbers.__getitem__)
    return Circuit(circuit.qubit_registers, tuple(registers), len(numbers), body)


class _Uses:
    """This records where each bit is read and written.

    A place is an operation's number in `walk` order.
    """

    def __init__(self, body: Body) -> None:
        self.reads: dict[int, list[int]] = defaultdict(list)
        self.writes: dict[int, list[int]] = defaultdict(list)
        # The last place at which a bit's value is needed: in a loop, that is the loop's end.
        self.needed_until: dict[int, int] = {}
        self._place = 0
        self._scan(body)

    def is_written(self, bit: int, after: int, until: int) -> bool:
        """Says whether the bit is written strictly between two places.

        An operation reads before it writes.
        """
        return bisect_right(self.writes[bit], after) < bisect_left(self.writes[bit], until)

    def is_touched(self, bit: int, after: int, until: int) -> bool:
        is_read = bisect_right(self.reads[bit], after) < bisect_left(self.reads[bit], until)
        return is_read or self.is_written(bit, after, until)

    def _scan(self, block: Body) -> None:
        for operation in block:
            place = self._place
            self._place += 1
            for bit in read_by(operation):
                self.reads[bit].append(place)
                self.needed_until[bit] = place
            if isinstance(operation, Measure | Store):
                self.writes[operation.bit].append(place)
            for inner in bodies_of(operation):
                self._scan(inner)
            if isinstance(operation, While):
                for bit in _read_in((operation,)):
                    if not self.writes[bit] or self.writes[bit][0] < place:
                        self.needed_until[bit] = self._place


def _read_in(block: Body) -> set[int]:
    return {bit for operation in walk(block) for bit in read_by(operation)}


def _drop_unread(block: Body, read_later: set[int]) -> Body:
    kept = []
    for operation in reversed(block):
        if isinstance(operation, Store) and operation.bit not in read_later:
            continue
        if isinstance(operation, While):
            read_later |= _read_in((operation,))
        if isinstance(operation, Nested) and any(operation.bodies):
            last_first = [_drop_unread(inner, read_later) for inner in reversed(operation.bodies)]
            operation = operation.with_bodies(reversed(last_first))
            if isinstance(operation, If) and not any(operation.bodies):
                continue
        read_later |= read_by(operation)
        kept.append(operation)
    return tuple(reversed(kept))


def _inline_copies(body: Body, frozen: set[int]) -> Body:
    """Uses a condition in place of its frozen copy, if its bits outlast the copy's readers."""
    uses, places = _Uses(body), count()
    inlined: dict[int, Condition] = {}

    def substitute(comparison: Equals) -> Condition:
        bits = comparison.bits
        if comparison.value >> len(bits) or not any(bit in inlined for bit in bits):
            return comparison
        return spells([inlined.get(bit) or is_set(bit) for bit in bits], comparison.value)

    def change(operation: Operation) -> Body:
        place = next(places)
        operation = with_comparisons(operation, substitute)
        if isinstance(operation, Store) and operation.bit in frozen:
            bit, value = operation.bit, operation.value
            until = uses.needed_until.get(bit, place)
            lasts = not any(uses.is_written(each, place, until) for each in bits_of(value))
            if lasts and len(uses.writes[bit]) == 1 and is_small(value):
                inlined[bit] = value
        return (operation,)

    return rewrite(body, change)


def _measure_in_place(body: Body, frozen: set[int]) -> Body:
    """Measures straight into the bit that a result is copied to, if that bit is idle meanwhile."""
    uses = _Uses(body)
    targets: dict[int, int] = {}
    copies: set[int] = set()

    def scan(block: Body, places: Iterator[int]) -> None:
        measured: dict[int, int] = {}
        for operation in block:
            place = next(places)
            match operation:
                case Measure(_, bit) if bit in frozen and len(uses.writes[bit]) == 1:
                    measured[bit] = place
                case Store(target, Equals((bit,), 1)) if bit in measured:
                    is_idle = not uses.is_touched(target, measured[bit], place)
                    if is_idle and uses.needed_until[bit] == place:
                        targets[bit] = target
                        copies.add(place)
            for inner in bodies_of(operation):
                scan(inner, places)

    scan(body, count())
    places = count()
    body = rewrite(body, lambda operation: () if next(places) in copies else (operation,))
    return _renamed(body, lambda bit: targets.get(bit, bit))


def _renamed(body: Body, rename: Callable[[int], int]) -> Body:
    def change(operation: Operation) -> Body:
        operation = with_comparisons(
            operation, lambda each: Equals(tuple(map(rename, each.bits)), each.value)
        )
        if isinstance(operation, Measure | Store):
            operation = replace(operation, bit=rename(operation.bit))
        return (operation,)

    return rewrite(body, change)
