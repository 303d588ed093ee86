"""This module looks into an error that a step's precision allows, but is far above rounding.

The allowance grows with the circuit, so on a large one it could hide a fault. An honest
approximation shrinks with the circuit and comes from a pass that documents it. A fault fails one
of the two.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from dataclasses import replace

from qdiff import stats
from qdiff.checks import Case, Plan, Task, Verdict
from qdiff.excuses.reexamine import Reexamine
from qdiff.ir import simpler_forms
from qdiff.oracles.exact import EXACT, Exact
from qdiff.results.status import Held
from qdiff_adapters.circuit import Circuit

# Halves, quarters and eighths come first. A fault of a few gates lies outside one of the eighths.
_BOLD_DELETIONS = 16
# In operations that are run: so many times the circuit's own, and never fewer than the second.
_MOST_RUNS = 30
_LEAST_WORK = 10_000
_WORK_A_RUN = 10


def by_tolerance(task: Task, verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict]:
    """Lets a suspect error stand as an approximation, unless it can be shown to be a fault."""
    if not verdict.detail.is_suspect:
        return verdict
    error, tolerance = verdict.detail.error, verdict.detail.tolerance
    allowed = f"it is off by {error:.2g}, where its precision allows {tolerance:.2g}"
    if part := (yield from _failing_part(verdict, reexamine)):
        size = f"{part.case.circuit.size:,} of its operations"
        message = (
            f"{allowed}; but on {size} it is off by {part.detail.error:.2g}, which is too much"
        )
        return replace(part, message=message, notes=verdict.notes)
    if name := (yield from _exact_pass_that_moves(task, verdict, reexamine)):
        sharper = yield from reexamine(verdict.case, Exact(limit=error / 2))
        return replace(sharper, message=f"{allowed}; but that comes from {name}, which is exact")
    if verdict.has_held:
        verdict = replace(verdict, ending=Held.APPROXIMATED)
    return verdict.noting(f"{allowed}; no part of it is off by too much")


def _failing_part(verdict: Verdict, reexamine: Reexamine) -> Plan[Verdict | None]:
    """Takes operations away while the error's share of the allowance does not fall."""
    best, work = verdict, max(_LEAST_WORK, _MOST_RUNS * verdict.case.circuit.size)
    while True:
        for smaller in _smaller(best.case.written):
            if (work := work - smaller.size - _WORK_A_RUN) < 0:
                return None
            other = yield from reexamine(
                Case.of(smaller), verdict.asked if verdict.is_wide else EXACT
            )
            if other.symptom[:2] == ("differ", "result"):
                return other
            if other.detail.is_suspect and _share(other) > _share(best):
                best = other
                break
        else:
            return None


def _smaller(circuit: Circuit) -> Iterator[Circuit]:
    deletions = simpler_forms.delete_operations(circuit)
    yield from itertools.islice(deletions, _BOLD_DELETIONS)
    yield from simpler_forms.unwrap(circuit)
    yield from deletions


def _share(verdict: Verdict) -> float:
    assert verdict.answer
    return verdict.detail.error / verdict.answer.tolerance


def _exact_pass_that_moves(task: Task, verdict: Verdict, reexamine: Reexamine) -> Plan[str | None]:
    """Names the pass that brings half the error, if its pipeline does not list it as inexact."""
    steps = verdict.route.steps
    if verdict.is_wide:  # a pipeline is stopped only for a simulator
        return None
    if not (steps and (approximating := task.catalogue.steps[steps[-1].name].approximating)):
        return None
    first = yield from reexamine(verdict.case, Exact(passes=0))
    names = [*(first.answer.reply.passes if first.answer else ()), steps[-1].name]
    before, is_excused = first.detail.probabilities, False
    for count, name in enumerate(names, 1):
        stopped = verdict
        if count < len(names):
            stopped = yield from reexamine(verdict.case, Exact(passes=count))
        is_excused |= name in approximating
        if not (after := stopped.detail.probabilities):  # the simulator cannot run every stage
            continue
        moved = stats.total_variation(before, after) if before else 0.0
        if moved > verdict.detail.error / 2 and not is_excused:
            return name
        before, is_excused = after, False
    return None
