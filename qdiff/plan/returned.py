"""These functions plan the call of a user's QNode, and say which of its values are owed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.ir.observables import label
from qdiff.oracles.returned import RETURNED
from qdiff.plan.route import examine
from qdiff.results.status import Untested
from qdiff_adapters.returned_values import CALL

_NOT_CALLED = "that takes its own SDK among the backends, the reference, and no noise"


def examine_returned(task: Task, verdicts: Sequence[Verdict]) -> Plan[list[Verdict]]:
    """Returns the verdict on what the user's function returns. `task` has the plain route.

    If that route was not chosen, the function is called only for a value that nothing else shows.
    """
    case, values = task.case, RETURNED.judges(task).values()
    is_chosen = any(each.backend == task.route for each in verdicts)
    if is_chosen and not values and case.returned and case.original_for(task.route):
        return [_not_called(task)]
    if not any(is_chosen or not each.is_implied for each in values):
        return []
    verdict = yield from examine(task, RETURNED)
    labels = [each.label for each in values]
    if len(values) == len(case.returned):
        labels += _observables_of_the_call_alone(task)
    return [replace(verdict, variant=CALL, values=tuple(labels))]


def _not_called(task: Task) -> Verdict:
    """Returns a verdict that owes the values, unless the call is left out by design."""
    case, route, options, _ = task
    is_wanted = options.reference and not options.asked.noise
    owed = tuple(each.label for each in case.returned if is_wanted and not each.is_waived)
    otherwise = "it is past the reference's reach" if is_wanted else _NOT_CALLED
    why = f"it was not called: {case.returned[0].obstacle or otherwise}"
    return Verdict(Untested.NOT_APPLICABLE, why, case, route, route, variant=CALL, values=owed)


def _observables_of_the_call_alone(task: Task) -> list[str]:
    """Returns those that the function measures after a mid-circuit measurement or a channel.

    No estimator takes such a circuit.
    """
    case = task.case
    are_its_own = case.native and case.native.lifted.measures_observables
    is_pure = case.returned[0].readouts is None and not case.has_channels
    if not are_its_own or task.options.asked.observables or is_pure:
        return []
    return [*case.unaskable, *(label(e, n) for n, e in enumerate(case.written.observables))]


def owed_returns(case: Case, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """Returns the values that must be judged, each with the reason to give if it is not.

    One that follows from the outcomes or the state is owed only if the function was to be called.
    """
    is_due = any(each.variant == CALL and each.values for each in verdicts)
    return {
        each.label: each.obstacle or _NOT_CALLED
        for each in case.returned
        if not each.is_implied or (is_due and not each.is_waived)
    }
