"""A route's last call must leave its inputs as they were, and give one result for one seed."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.checks import Law, Request, Task
from qdiff.checks.oracle import asks_laws_of_calls
from qdiff.oracles.repeated_call import RepeatedCall, watched_repetition
from qdiff.workers.user_pass import user_passes


class Repeatability(RepeatedCall, Law):
    """This law makes the route's last call again: that of its last step, or of its simulator."""

    name = "repeatability"
    order = 40

    def applies(self, task: Task) -> bool:
        """A user's pass has promised neither. An importer's input is a text."""
        _, route, options, catalogue = task
        is_exempt = user_passes(route) or catalogue.stages(route)[-1:] == ["import"]
        return not (is_exempt or options.asked.noise)

    def requests(self, task: Task) -> Sequence[Request]:
        return [task.request(watched_repetition(task))] if asks_laws_of_calls(task) else []
