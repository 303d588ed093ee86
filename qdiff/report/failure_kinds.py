"""This module tells whether a failing result is news, and if not, why not."""

from __future__ import annotations

from typing import Literal

from qdiff.results.changes import is_on, route_of
from qdiff.results.finding import Finding
from qdiff.results.model import Change, Report, Result

FailureKind = Literal[
    "failure", "known", "incidental", "as before", "newly accepted", "fixed", "not sought"
]

MEANINGS: dict[FailureKind, str] = {
    "known": "it is a known issue",
    "incidental": "it is a known issue, and leaves the circuit right",
    "as before": "it failed before as well",
    "newly accepted": "the baseline accepts it from this run on",
    "fixed": "it does not fail so on the new release",
    "not sought": "it is not a fault of the bad release alone",
}


def harmless_findings(report: Report) -> list[Finding]:
    """Returns the known findings that fail nothing, and are behind no change."""
    known = [finding for finding in report.findings if finding.known]
    if not known or report.command not in ("diff", "fuzz", "regress", "releases"):
        return []
    news = {name for each in report.changes if each.kind != "unchanged" for name in each.findings}
    if report.command == "diff":
        results = (each for circuit in report.circuits for each in circuit.results)
        news = {name for each in results if each.counts_against_circuit for name in each.findings}
    return [finding for finding in known if finding.id not in news]


class FailureKinds:
    """This sorts a report's failures into those that are news and those that are accepted."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._known = {finding.id for finding in report.findings if finding.known}
        self._changes = {(change.circuit, change.backend): change for change in report.changes}

    def change(self, circuit: str, result: Result) -> Change | None:
        route = route_of(result.backend, result.variant)
        if self._report.command == "releases":  # whose changes name a route without its release
            release = next((each for each in self._report.versions if is_on(each, route)), "")
            route = result.sdk + route.removeprefix(release)
        return self._changes.get((circuit, route))

    def of(self, circuit: str, result: Result) -> FailureKind:
        """Returns the kind of a result that fails."""
        report, change = self._report, self.change(circuit, result)
        route = route_of(result.backend, result.variant)
        is_known = bool(result.findings) and self._known.issuperset(result.findings)
        if report.command == "bisect":
            return "failure" if result.findings else "not sought"
        if report.command == "diff":
            return "incidental" if result.is_excused_failure else "failure"
        if report.command not in ("regress", "releases"):
            return "known" if is_known else "failure"
        if change and change.kind == "unchanged":
            return "as before" if change.before else "known"
        is_old = report.command == "releases" and is_on(next(iter(report.versions), ""), route)
        if change and is_old:
            return "fixed"
        baseline = report.scope and report.scope.baseline
        return "newly accepted" if baseline and baseline.written else "failure"
