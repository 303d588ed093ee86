"""These functions plan the call of a user's QNode, and say which of its values are owed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.oracles.returned import RETURNED
from qdiff.plan.route import examine
from qdiff_adapters.returned_values import CALL

_NOT_CALLED = "that takes its own SDK among the backends, the reference, and no noise"


def examine_returned(task: Task, verdicts: Sequence[Verdict]) -> Plan[list[Verdict]]:
    """Returns the verdict on what the user's function returns. `task` has the plain route.

    If that route was not chosen, the function is called only for a value that nothing else shows.
    """
    values = RETURNED.judges(task).values()
    is_chosen = any(each.backend == task.route for each in verdicts)
    if not any(is_chosen or not each.is_implied for each in values):
        return []
    verdict = yield from examine(task, RETURNED)
    return [replace(verdict, variant=CALL, values=tuple(each.label for each in values))]


def owed_returns(case: Case, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """Returns the values that must be judged, each with the reason to give if it is not.

    One that follows from the outcomes or the state is owed only if the function was called for it.
    """
    tried = {label for each in verdicts for label in each.values}
    return {
        each.label: each.obstacle or _NOT_CALLED
        for each in case.returned
        if each.label in tried or not each.is_implied
    }
