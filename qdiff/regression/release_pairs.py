"""This module holds two releases of one SDK to each other."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from qdiff import stats
from qdiff._errors import UsageError
from qdiff._text import unknown
from qdiff.checks import Case, Detail, Plan, Verdict
from qdiff.checks.fingerprints import are_alike, fingerprint_of, has_figures
from qdiff.config.options import Options
from qdiff.load.selection import Selection, named_routes
from qdiff.regression.growth import growth
from qdiff.regression.second_faults import Cell
from qdiff.results.changes import change_of, is_on, kind_of_change, route_of
from qdiff.results.finding import Finding
from qdiff.results.model import Change, CircuitReport
from qdiff.run import Run, Select
from qdiff.workers import Installation, Route, sdk_names

_SMALL_ERROR = 0.01  # as an approximation has


def check_routes(options: Options, sdk: str) -> None:
    """Refuses a route from the flags that is of another SDK, or that names a release.

    A configuration's routes are not checked, since it may well hold those of other SDKs.
    """
    for route in named_routes(options):
        if route.sdk != sdk or route.release:
            raise UsageError(f"here -b takes a route of {sdk} without a release, not {route}")


def on_releases(options: Options, sdk: str, releases: Sequence[str]) -> Options:
    """Returns the options with each chosen route of that SDK on each release."""
    if sdk not in sdk_names():
        raise UsageError(unknown("SDK", sdk, sdk_names()))
    if len(set(releases)) < len(releases):
        raise UsageError("the two releases are the same")
    for release in releases:
        if not release or {"+", ":"} & set(release):
            raise UsageError(f"{release!r} is not a version, 'latest', or a path without : or +")
    routes = [each for each in named_routes(options) if each.sdk == sdk] or [Route(sdk)]
    specs = (str(replace(route, release=release)) for release in releases for route in routes)
    return options.using(backends=tuple(dict.fromkeys(specs)), contrast=len(releases) == 2)


def one_sided_failures(_: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [
        verdict
        for pair in _pairs(verdicts)
        for verdict in pair
        if verdict.has_failed
        and (pair[1:] or not verdict.variant)
        and all(
            verdict.novelty or kind_of_change(other.status, verdict.status) == "regression"
            for other in pair
            if other is not verdict
        )
    ]


class UnsharedFailures(Select):
    """This selects the failures that the other release does not share, also where both fail."""

    def __call__(self, name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
        return one_sided_failures(name, verdicts)

    def revised(self, run: Run, name: str, case: Case, verdicts: list[Verdict]) -> list[Verdict]:
        """Marks the new release's failure where both fail, if it is not the old one's."""
        revised = {}
        for pair in _pairs(verdicts):
            if len(pair) == 2:
                order = run.selection.installations.index
                old, new = sorted(pair, key=lambda each: order(each.backend.installation))
                if kind_of_change(old.status, new.status) == "unchanged":
                    cells = (Cell(run.task(case, each.backend), each) for each in (old, new))
                    revised[id(new)] = run.engine.run(_held_to(*cells))
        return [revised.get(id(each), each) for each in verdicts]


def _pairs(verdicts: Sequence[Verdict]) -> Iterable[list[Verdict]]:
    by_route: dict[tuple[Route, str | None], list[Verdict]] = {}
    for verdict in verdicts:
        route = replace(verdict.backend, release=None)
        by_route.setdefault((route, verdict.variant), []).append(verdict)
    return by_route.values()


def _held_to(old: Cell, new: Cell) -> Plan[Verdict]:
    before, after = fingerprint_of(old.failure), fingerprint_of(new.failure)
    are_exact = has_figures(before) and has_figures(after)
    if are_exact and are_alike(before, after):
        return new.failure
    culprits = yield from old.culprits()
    if culprits is not None and (second := (yield from new.second_fault(culprits))):
        return second
    # An error in the same operations is the same fault, whatever its words.
    if not are_exact or _is_shifted(old.failure.detail, new.failure.detail):
        return new.failure
    is_mended = culprits and (yield from new.has_mended_one(culprits))
    return new.failure if is_mended else replace(new.failure, novelty="another way")


def _is_shifted(old: Detail, new: Detail) -> bool:
    """Says whether a wrong result is still about as small, is much smaller, or has barely moved."""
    if new.error <= old.error * (2 if old.error < _SMALL_ERROR else 0.5):
        return True
    if not (old.probabilities and new.probabilities):
        return abs(new.error - old.error) <= old.error / 4
    if old.probabilities.width != new.probabilities.width:
        return False
    moved = stats.total_variation(old.probabilities, new.probabilities)
    return max(moved, abs(new.error - old.error)) <= old.error / 4


def release_changes(run: Run, circuit: CircuitReport) -> Iterator[Change]:
    selection, known = run.selection, run.findings.known
    old, new = (
        {
            _route(each, route_of(result.backend, result.variant)): result
            for result in circuit.results
            if is_on(each, result.backend)
        }
        for each in selection.releases
    )
    for route in dict.fromkeys([*old, *new]):
        before = old.get(route)
        after = new.get(route) or replace(old[route], status="unsupported", message="")
        if after.variant and not (before and route in new):  # laws are tried only where all is well
            continue
        if before and route in new:
            yield from growth(
                circuit.name, route, before.quality, after.quality, selection.max_growth
            )
        was = before.status if before else "unsupported"
        change = change_of(circuit.name, route, was, after, known)
        if change and before and change.kind == "fix":
            change = replace(change, message=before.message, findings=before.findings)
        if change:
            yield change


def campaign_changes(selection: Selection, findings: Iterable[Finding]) -> Iterator[Change]:
    """Yields each confirmed or known finding as a regression or a fix.

    A campaign that holds each release to the other finds nothing else.
    """
    old, new = selection.releases
    for finding in findings:
        if finding.is_unconfirmed:
            continue
        where, message, ids = finding.origin, finding.message, [finding.id]
        if is_on(new, finding.backend):
            route = _route(new, finding.backend)
            yield Change("regression", where, route, "agree", finding.status, message, ids, True)
        else:
            route = _route(old, finding.backend)
            yield Change("fix", where, route, finding.status, "agree", message, ids)


def _route(installation: Installation, spec: str) -> str:
    return installation.sdk + spec.removeprefix(str(installation))
