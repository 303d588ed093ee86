"""This module follows a program's jumps by the numbers in memory, which unrolls counted loops.

A jump on a measured bit is followed both ways, and two ways meet again at a label that they reach
with the same numbers. So only the jumps that depend on a run are left for `lift_jumps`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from qdiff_adapters.circuit import Equals, Measure
from qdiff_adapters.lifter_interface import NoMeaning
from qdiff_adapters.pyquil.lift_gates import Cell
from qdiff_adapters.pyquil.lift_jumps import Jump, Label
from qdiff_adapters.pyquil.memory import Memory

_MAX_STEPS = 500_000  # beyond one pass over the program
_CELLS_IN_A_STEP = 32  # remembering this many numbers at a label counts as a step


class Deferred(NamedTuple):
    """This instruction uses memory, and so gives other operations each time it is reached."""

    operations: Callable[[], Sequence[Any]]
    is_gate: bool


class Branch(NamedTuple):
    """A branch is a jump that is taken if a cell is set, or if it is clear."""

    target: Label
    cell: Cell
    if_set: bool


def unrolled(items: Sequence[Any], memory: Memory) -> list[Any]:
    """Returns operations, labels and jumps, with nothing `Deferred` and no `Branch`."""
    if any(type(each) is Label for each in items):
        # Gates can be slow to lift, so an endless loop is looked for without them.
        bare = [each for each in items if not (type(each) is Deferred and each.is_gate)]
        if len(bare) < len(items):
            _Walk(bare, memory).run()
    return _Walk(items, memory).run()


class _Walk:
    def __init__(self, items: Sequence[Any], memory: Memory) -> None:
        self._items, self._memory = items, memory
        self._positions = _label_positions(items)
        self._last_use = self._last_position_that_leads_to_numbers()
        self._cells = {
            register.start + offset: (name, offset)
            for name, register in memory.registers.items()
            for offset in range(register.size)
        }
        self._steps_left = len(items) + _MAX_STEPS
        self._visited: set[Label] = set()
        self._waiting: list[tuple[Label | None, int, dict[Cell, float]]] = [(None, 0, {})]
        self._result: list[Any] = []

    def run(self) -> list[Any]:
        while self._waiting:
            entry, position, self._memory.known = self._waiting.pop()
            if entry:
                self._result.append(entry)
            self._follow(position)
        return self._result[:-1] if self._result[-1] == Jump(None) else self._result

    def _last_position_that_leads_to_numbers(self) -> int:
        last = -1
        for position, each in enumerate(self._items):
            is_jump = type(each) in (Jump, Branch) and each.target is not None
            if (
                type(each) is Deferred
                or (type(each) is Branch and self._memory.type_of(each.cell) != "BIT")
                or (is_jump and self._positions[each.target] <= last)
            ):
                last = position
        return last

    def _follow(self, position: int) -> None:
        """Goes on until the program ends, or until it gets where it has been."""
        while position < len(self._items):
            each = self._items[position]
            self._steps_left -= 1
            position += 1
            if type(each) is Label:
                if not self._arrive(each):
                    return
            elif type(each) is Jump:
                position = self._positions[each.target] if each.target else len(self._items)
            elif type(each) is Branch:
                if self._is_surely_taken(each):
                    position = self._positions[each.target]
            elif type(each) is Deferred:
                self._result += each.operations()
            else:
                if type(each) is Measure and each.bit in self._cells:
                    self._memory.known.pop(self._cells[each.bit], None)
                self._result.append(each)
        self._result += [*self._memory.forget_all(), Jump(None)]

    def _arrive(self, label: Label) -> bool:
        """Returns whether this is the first time there with these numbers."""
        if self._positions[label] > self._last_use:
            self._result += self._memory.forget_all()
        known = self._memory.known
        self._steps_left -= len(known) // _CELLS_IN_A_STEP
        if self._steps_left < 0:
            raise NoMeaning(
                f"its loops have not ended after {_MAX_STEPS:,} steps, which is the limit;"
                f" it is then at {label.name}"
            )
        if known:
            label = Label(label.name, (label.scope, frozenset(known.items())))
        is_new = label not in self._visited
        self._visited.add(label)
        self._result.append(label if is_new else Jump(label))
        return is_new

    def _is_surely_taken(self, branch: Branch) -> bool:
        """Says whether the branch must jump. If only a run can tell, the jump is kept for later."""
        value, known = self._memory.value(branch.cell), self._memory.known
        if value is not None:
            return bool(value) == branch.if_set
        self._steps_left -= len(known) // _CELLS_IN_A_STEP
        entry = Label("", len(self._result)) if known else None
        condition = Equals((self._memory.bit(branch.cell),), int(branch.if_set))
        self._result.append(Jump(entry or branch.target, condition))
        self._waiting.append((entry, self._positions[branch.target], dict(known)))
        return False


def _label_positions(items: Sequence[Any]) -> dict[Label, int]:
    positions: dict[Label, int] = {}
    for position, each in enumerate(items):
        if type(each) is Label and positions.setdefault(each, position) != position:
            raise NoMeaning(f"the label {each.name} stands twice")
    for each in items:
        if type(each) in (Jump, Branch) and each.target and each.target not in positions:
            raise NoMeaning(f"there is no label {each.target.name}")
    return positions
