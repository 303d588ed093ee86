"""The seed 0 is a seed like any other, though it is easily taken for none."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.checks import Law, Request, Task
from qdiff.checks.oracle import asks_laws_of_calls
from qdiff.oracles.repeated_call import RepeatedCall, repetition_on_zero


class SeedZero(RepeatedCall, Law):
    """This law draws a simulator's shots twice with that seed."""

    name = "seed zero"
    order = 42

    def requests(self, task: Task) -> Sequence[Request]:
        return [task.request(repetition_on_zero(task))] if asks_laws_of_calls(task) else []
