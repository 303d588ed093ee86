"""A device stands in a route in the place of a simulator, and its shots come out of a budget."""

from __future__ import annotations

import threading
from dataclasses import dataclass, field
from pathlib import Path

from qdiff_adapters.protocol import Factory


class ShotBudget:
    """A budget holds the shots that a run's devices may spend between them."""

    def __init__(self, limit: int | None) -> None:
        self.limit, self.spent = limit, 0
        self.local: set[str] = set()  # the devices that are known to cost nothing
        self.halted: dict[str, str] = {}  # those that get no further job, and why
        self.records: set[Path] = set()  # of the remote jobs whose results have come
        self._lock = threading.Lock()

    def spend(self, shots: int) -> bool:
        """Spends all these shots, or none if too few are left, and says whether it did."""
        with self._lock:
            fits = self.limit is None or self.spent + shots <= self.limit
            if fits:
                self.spent += shots
            return fits

    def refund(self, shots: int) -> None:
        with self._lock:
            self.spent -= shots

    def settle(self) -> None:
        """Deletes the jobs' records at a run's end, unless the next run has this one to finish.

        The next run then draws fresh shots.
        """
        while self.records and not self.halted:
            self.records.pop().unlink(missing_ok=True)


@dataclass(frozen=True)
class Device:
    """A device is what a user's factory makes, in place of a simulator."""

    name: str
    factory: Factory
    budget: ShotBudget = field(compare=False)
