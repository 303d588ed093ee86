"""This module works out which stages of each SDK a run has really tested."""

from __future__ import annotations

from collections.abc import Iterable

from qdiff.load.selection import Selection
from qdiff.results.changes import is_on
from qdiff.results.model import CircuitReport
from qdiff.results.scope import STAGES
from qdiff.workers import Catalogue, Pool, parse_route
from qdiff_adapters.protocol import Stage

# A route on which a result was judged, and the stage past which it did not count, if any.
Reach = tuple[str, Stage | None]


def reaches_of(circuit: CircuitReport) -> set[Reach]:
    return {
        (result.backend, result.stage if result.status in ("crash", "timeout") else None)
        for result in circuit.results
        if result.is_judged
    }


def tested_stages(
    pool: Pool, selection: Selection, reaches: Iterable[Reach]
) -> dict[str, list[Stage]]:
    """Returns the stages that a judged result has gone through, for each installation."""
    if not selection.has_loaded:
        return {}
    met: dict[str, set[Stage]] = {}
    reaches = list(reaches)
    for installation in selection.installations:
        catalogue = pool.catalogue(installation)
        alike = (each for each in reaches if is_on(installation, each[0]))
        own = (each for each in alike if parse_route(each[0]).needs == installation.needs)
        met[str(installation)] = {stage for each in own for stage in _passed(catalogue, *each)}
    return {name: [stage for stage in STAGES if stage in own] for name, own in met.items()}


def _passed(catalogue: Catalogue, spec: str, last: Stage | None) -> list[Stage]:
    route = parse_route(spec)
    stages = catalogue.stages(route)
    if not catalogue.imports(route):
        stages.insert(0, "build")
    if not catalogue.exports(route):
        stages.append("simulate")
    return stages[: stages.index(last) + 1] if last in stages else stages
