"""This module holds one case's verdicts to those of the other release, for what fails no check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff.checks import Verdict
from qdiff.engine.sender import Trace
from qdiff.results.changes import route_of
from qdiff.results.model import Change
from qdiff.results.status import Untested
from qdiff.workers import Route

_Verdicts = Sequence[tuple[Route, Verdict]]


def fixes_and_losses(
    origin: str, earlier: _Verdicts, later: _Verdicts, traces: Sequence[Trace]
) -> Iterator[Change]:
    """Yields what only the earlier release fails on, and what only the later one refuses."""
    before = {_name(verdict): verdict for _, verdict in earlier}
    traced = {each.route for each in traces}
    for _, new in later:
        old = before.get(name := _name(new))
        if not old or new.backend not in traced:
            continue
        is_chance = old.status == "timeout" or old.detail.result_fields().get("intermittent")
        if old.has_failed and new.has_held and not is_chance:
            yield Change("fix", origin, name, old.status, new.status, old.message)
        elif old.has_held and new.ending is Untested.REFUSED:
            yield Change("lost", origin, name, old.status, new.status, new.message, is_worse=True)


def _name(verdict: Verdict) -> str:
    return route_of(replace(verdict.backend, release=None), verdict.variant)
