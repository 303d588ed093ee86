"""This plan judges a route with a converter in parts: before it, the converter, and after it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from qdiff.checks import Case, Oracle, Plan, Task, Verdict
from qdiff.checks.case import NativeCircuit
from qdiff.oracles.converted import CONVERTED, Converted
from qdiff.results.status import Untested
from qdiff.workers import Route
from qdiff_adapters.conversion_messages import Conversion
from qdiff_adapters.protocol import LiftedCircuit, Original

Examine = Callable[[Task, Oracle | None], Plan[Verdict]]


def examine_conversion(task: Task, examine: Examine, in_one_piece: Examine) -> Plan[Verdict]:
    """Returns the first failure, or else the first part that could not be judged."""
    route, onward = task.route, task.route.onward
    verdicts = []
    if before := route.steps[:-1]:
        verdicts.append((yield from examine(task.on(route.with_steps(before)), None)))
    if not any(each.has_failed for each in verdicts):
        alone = route.with_steps((*before, replace(route.steps[-1], onward=())))
        oracle = Converted(keeps_circuit=True) if onward else CONVERTED
        verdicts.append((yield from in_one_piece(task._replace(route=alone), oracle)))
    if onward and verdicts[-1].has_held:
        verdicts.append((yield from _going_on(task, onward, verdicts[-1], examine)))
    endings = [e for e in verdicts if e.has_failed] or [e for e in verdicts if not e.is_judged]
    return replace((endings or verdicts[-1:])[0], backend=route)


def _going_on(task: Task, onward: Route, converted: Verdict, examine: Examine) -> Plan[Verdict]:
    """Hands the converted circuit itself to the later steps, as a user's own circuit would be."""
    conversion = converted.answer and converted.answer.reply.result
    assert isinstance(conversion, Conversion)
    if not conversion.pickled:
        why = "the converted circuit cannot be pickled, so the later steps cannot get it"
        return replace(converted, ending=Untested.NOT_APPLICABLE, message=why)
    meaning = LiftedCircuit(conversion.whole.made.payload, conversion.digest, 0, (), None)
    original = Original(pickled=conversion.pickled)
    case = Case.of_native(
        NativeCircuit("the converted circuit", onward.installation, original, meaning)
    )
    later = Task(case, onward, task.options, task.catalogue.of_onward(onward))
    return (yield from examine(later, None))
