"""Looks into an error that a step's documented precision allows, but that is far above rounding.

The allowance grows with the circuit, so on a large one it could hide a fault. An honest
approximation shrinks with the circuit and comes from a pass that documents it. A fault fails one
of the two.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace

from qdiff import qasm, reference, stats
from qdiff.ir import shrinking
from qdiff.ir.circuit import Circuit
from qdiff.oracles.case import Case
from qdiff.oracles.conventions import Examine
from qdiff.oracles.exact import EXACT, Exact
from qdiff.oracles.verdict import Verdict
from qdiff.workers import Catalogue

# Halves, quarters and eighths come first. A fault of a few gates lies outside one of the eighths.
_BOLD_DELETIONS = 16
# In operations that are run: so many times the circuit's own, and never fewer than the second.
_MOST_RUNS = 30
_LEAST_WORK = 10_000
_WORK_A_RUN = 10


def looked_into(verdict: Verdict, catalogue: Catalogue, examine: Examine) -> Verdict:
    if not verdict.is_suspect:
        return verdict
    allowed = (
        f"it is off by {verdict.error:.2g}, where its precision allows {verdict.tolerance:.2g}"
    )
    if part := _failing_part(verdict, examine):
        size = f"{part.case.circuit.size:,} of its operations"
        message = f"{allowed}; but on {size} it is off by {part.error:.2g}, which is too much"
        return replace(part, message=message, notes=verdict.notes)
    if name := _exact_pass_that_moves(verdict, catalogue, examine):
        sharper = examine(verdict.case, Exact(limit=verdict.error / 2))
        return replace(sharper, message=f"{allowed}; but that comes from {name}, which is exact")
    return replace(verdict, notes=(*verdict.notes, f"{allowed}; no part of it is off by too much"))


def _failing_part(verdict: Verdict, examine: Examine) -> Verdict | None:
    """Takes operations away while the error's share of the allowance does not fall."""
    best, work = verdict, max(_LEAST_WORK, _MOST_RUNS * verdict.case.circuit.size)
    while best.is_suspect:
        for smaller in _smaller(best.case.written):
            if (work := work - smaller.size - _WORK_A_RUN) < 0:
                return None
            with contextlib.suppress(
                reference.EndlessLoop, qasm.QasmError, qasm.NotExpressibleError
            ):
                other = examine(Case.of(smaller), EXACT)
                if other.symptom == ("differ", "result"):
                    return other
                if other.is_suspect and _share(other) > _share(best):
                    best = other
                    break
        else:
            return None
    return None


def _smaller(circuit: Circuit) -> Iterator[Circuit]:
    deletions = shrinking.delete_operations(circuit)
    yield from itertools.islice(deletions, _BOLD_DELETIONS)
    yield from shrinking.unwrap(circuit)
    yield from deletions


def _share(verdict: Verdict) -> float:
    return verdict.error / (verdict.tolerance or 1.0)


def _exact_pass_that_moves(verdict: Verdict, catalogue: Catalogue, examine: Examine) -> str | None:
    """Of a pipeline that says which of its passes approximate."""
    steps = verdict.route.steps
    if not (steps and (approximating := catalogue.steps[steps[-1].name].approximating)):
        return None
    before = examine(verdict.case, Exact(passes=0))
    names, is_excused = [*before.passes, steps[-1].name], False
    for count, name in enumerate(names, 1):
        after = examine(verdict.case, Exact(passes=count)) if count < len(names) else verdict
        is_excused |= name in approximating
        if not after.probabilities:  # the simulator cannot run every stage
            continue
        moved = before.probabilities and stats.total_variation(
            before.probabilities, after.probabilities
        )
        if moved and moved > verdict.error / 2 and not is_excused:
            return name
        before, is_excused = after, False
    return None
