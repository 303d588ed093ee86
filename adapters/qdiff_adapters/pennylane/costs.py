"""This module estimates a simulation's seconds. `Size.dynamic` counts mid-circuit measurements."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from qdiff_adapters.interface import Cost, Size

_START = 2e-3
_DRAW = 2e-7  # a shot from a finished state
_SMALL_TREE = 0.5


class Speed(NamedTuple):
    """A speed is the seconds that one device takes for each kind of work."""

    gate: float
    entry: float  # for each gate and each entry of the state
    measurement: float  # in mid-circuit
    entries_per_wire: float = 2.0

    def once(self, size: Size, more_wires: int = 0) -> float:
        entries: float = self.entries_per_wire ** min(size.qubits + more_wires, 100)
        return _START + (size.operations + 2) * (self.gate + self.entry * entries)

    def one_shot(self, size: Size) -> Cost:
        if not size.dynamic:
            return self.deferred(size)
        path = self.once(size) + size.dynamic * self.measurement
        # Branches are followed one by one, but merge, and `branches.follow` has its own limit.
        return Cost(path * min(2**size.dynamic, 16), _START, path / 2)

    def tree_traversal(self, size: Size) -> Cost:
        single = self.one_shot(size)
        if not size.dynamic:
            return single
        tree = single.per_shot * 2 ** min(size.dynamic + 2, 100) / size.dynamic
        if tree < _SMALL_TREE or size.dynamic <= 4:
            return Cost(single.exact, tree, _DRAW)
        return single._replace(per_shot=single.per_shot / 2)  # shots share their first branches

    def deferred(self, size: Size) -> Cost:
        run = self.once(size, size.dynamic)
        return Cost(run, run, _DRAW)

    def by_method(self) -> dict[tuple[str, str], Callable[[Size], Cost]]:
        return {("mcm", "one-shot"): self.one_shot, ("mcm", "deferred"): self.deferred}


DEFAULT_QUBIT = Speed(1e-4, 7e-9, 1e-3)
LIGHTNING = Speed(6e-5, 1.6e-9, 1e-4)
DEFAULT_MIXED = Speed(3e-4, 1e-7, 0.0, entries_per_wire=4.0)
REFERENCE = Speed(2e-3, 1e-7, 0.0, entries_per_wire=4.0)
QUTRIT = Speed(5e-4, 1e-7, 0.0, entries_per_wire=3.0)
QUTRIT_MIXED = Speed(5e-4, 5e-7, 0.0, entries_per_wire=9.0)
