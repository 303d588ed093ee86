"""This module tracks each place that a program can set: whether it is set, and to what.

A *cell* is a bit of the circuit, by its index, or a part of a variable that was declared with no
value, by a negative number.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import count
from typing import Any

from qdiff.qasm.v3 import disputes
from qdiff.qasm.v3.casts import Type, shape_of
from qdiff.qasm.v3.indices import pick
from qdiff.qasm.v3.values import Value, varies
from qdiff_adapters.circuit.conditions import FALSE, TRUE, Condition, is_set


class Content(Enum):
    """This is what is known of a cell's content."""

    UNSET = auto()  # and so 0
    MAYBE_UNSET = auto()
    ZERO = auto()
    ONE = auto()
    SET = auto()  # to something that is not tracked here


Changes = dict[int, Content]

_DOUBTFUL = (Content.UNSET, Content.MAYBE_UNSET)
_CONTENTS: dict[Condition, Content] = {FALSE: Content.ZERO, TRUE: Content.ONE}

# Which contents a reading takes as constants. It leaves the other bits to the run.
Constants = Mapping[Content, Condition]
SET_BITS: Constants = {content: condition for condition, content in _CONTENTS.items()}
ALL_KNOWN_BITS: Constants = {**SET_BITS, Content.UNSET: FALSE}


class Cells:
    """This holds what is known of every cell, and follows it through branches."""

    def __init__(self) -> None:
        self.loads = 0
        self._contents: Changes = {}
        # For each open branch, what the cells that it changed held before.
        self._journals: list[Changes] = []
        self._numbers = count(-1, -1)

    def allocate(self, declared: Type) -> Value:
        """Returns cells in a variable's shape: one for each element of an array, or each bit."""

        def nested(shape: tuple[int, ...]) -> Value:
            return (
                tuple(nested(shape[1:]) for _ in range(shape[0])) if shape else next(self._numbers)
            )

        has_bits = declared.kind in ("bit", "int", "uint", "angle") and declared.width
        return nested(declared.shape or ((declared.width or 0,) if has_bits else ()))

    def check_set(self, cells: Iterable[int]) -> None:
        if any(self._content(cell) in _DOUBTFUL for cell in cells):
            disputes.note(disputes.UNSET)

    def load(self, bits: Sequence[int], constants: Constants) -> Iterator[Condition]:
        self.check_set(bits)
        self.loads += 1
        return (constants.get(self._content(bit)) or is_set(bit) for bit in bits)

    def are_known(self, bits: Iterable[int]) -> bool:
        return all(self._content(bit) in SET_BITS for bit in bits)

    def store(self, bit: int, value: Condition) -> None:
        self._change(bit, _CONTENTS.get(value, Content.SET))

    def mark_set(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._change(cell, Content.SET)

    def forget(self, bits: Iterable[int]) -> None:
        """Notes that these bits may or may not be written from here on."""
        self.merge(dict.fromkeys(bits, Content.SET), {})

    def open_branch(self) -> None:
        self._journals.append({})

    def close_branch(self) -> Changes:
        """Undoes the branch's changes, and returns what it left in the cells that it changed."""
        journal = self._journals.pop()
        changes = {cell: self._contents[cell] for cell in journal}
        self._contents.update(journal)
        return changes

    def merge(self, one: Changes, other: Changes) -> None:
        """Joins the changes of two branches, of which one was taken."""
        for cell in one | other:
            before = self._content(cell)
            first, second = one.get(cell, before), other.get(cell, before)
            if first is not second:
                is_doubtful = first in _DOUBTFUL or second in _DOUBTFUL
                first = Content.MAYBE_UNSET if is_doubtful else Content.SET
            self._change(cell, first)

    def _content(self, cell: int) -> Content:
        return self._contents.get(cell, Content.UNSET)

    def _change(self, cell: int, content: Content) -> None:
        if self._journals:
            self._journals[-1].setdefault(cell, self._content(cell))
        self._contents[cell] = content


def part_of(cells: Value, brackets: Sequence[Sequence[Value]]) -> tuple[Value, bool]:
    """Returns the cells that indices pick, and whether they pick all of each of them."""
    for selectors in brackets:
        if varies(selectors) or len(selectors) > len(shape_of(cells)):
            return cells, False
        cells = pick(cells, selectors)
    return cells, True


def flattened(cells: Any) -> Iterator[int]:
    if isinstance(cells, tuple):
        for each in cells:
            yield from flattened(each)
    else:
        yield cells
