"""This module holds a case to the other release, for the changes that fail no check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff import qasm
from qdiff.checks import Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.engine.sender import Trace
from qdiff.inputs.files import Input
from qdiff.load.cases import read_case
from qdiff.results.changes import route_of
from qdiff.results.model import Change
from qdiff.results.status import Untested
from qdiff.workers import Installation, Route

_Verdicts = Sequence[tuple[Route, Verdict]]


def fixes_and_losses(
    origin: str, earlier: _Verdicts, later: _Verdicts, traces: Sequence[Trace]
) -> Iterator[Change]:
    """Yields what only the earlier release fails on, and what only the later one cannot run."""
    before = {_name(verdict): verdict for _, verdict in earlier}
    traced = {each.route for each in traces}
    for _, new in later:
        old = before.get(name := _name(new))
        if not old:
            continue
        # A name that has gone runs no line.
        is_lost = new.ending is Untested.ADAPTER_FAULT or (
            new.ending is Untested.REFUSED and new.backend in traced
        )
        is_chance = old.status == "timeout" or old.detail.result_fields().get("intermittent")
        if old.has_held and is_lost:
            yield Change("lost", origin, name, old.status, new.status, new.message, is_worse=True)
        elif old.has_failed and new.has_held and new.backend in traced and not is_chance:
            yield Change("fix", origin, name, old.status, new.status, old.message)


def lost_class(
    engine: Engine, options: Options, given: Input, earlier: Installation, later: Installation
) -> list[Change]:
    """Returns a regression if only the later release fails to build a specimen."""

    def error_on(installation: Installation) -> str:
        try:
            read_case(engine, options, given, [installation])
        except qasm.QasmError as error:
            return error.message.replace(str(installation), installation.sdk)
        return ""

    if not given.is_specimen or error_on(earlier) or not (error := error_on(later)):
        return []
    return [Change("regression", given.name, later.sdk, "agree", "crash", error, is_worse=True)]


def _name(verdict: Verdict) -> str:
    return route_of(replace(verdict.backend, release=None), verdict.variant)
