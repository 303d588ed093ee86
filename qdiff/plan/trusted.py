"""An operation whose meaning is taken from its SDK must have just one meaning there."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Plan, Task, Verdict
from qdiff.oracles.consistency import Consistency
from qdiff.plan.route import LAWS, examine


def two_meanings(task: Task) -> Plan[Verdict | None]:
    """Returns the failure of a trusted operation whose matrix and definition differ."""
    native, original = task.case.native, task.case.original_for(task.route)
    # A specimen is there for the laws, which ask this and more.
    if not (native and native.lifted.trusted and original) or task.case.is_specimen:
        return None
    oracle = Consistency(tuple(native.lifted.trusted))
    if task.route.device or not oracle.applies(task):
        return None
    verdict = yield from examine(task, oracle)
    return replace(verdict, variant=LAWS) if verdict.oracle == oracle else None
