"""This module tells, where two states were compared, which of them has a finding's fault."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from qdiff._text import counted
from qdiff.report import wording
from qdiff.report.change_order import findings_of_fixes
from qdiff.results.changes import is_on
from qdiff.results.model import Change, Report

# An "old release" finding was seen there alone, and no result shows that it was fixed.
History = Literal["regression", "fixed", "old release", "as before"]


def histories(report: Report) -> dict[str, History]:
    """Returns the history of each finding that has one, by its id."""
    if report.command == "bisect":
        return {
            each.finding: "fixed" if each.kind == "first fixed" else "regression"
            for each in report.boundaries
        }
    if report.command not in ("regress", "releases") or not wording.has_before(report):
        return {}
    found: dict[str, History] = {}
    if report.command == "releases":
        old = next(iter(report.versions), "")
        for finding in report.findings:
            if all(is_on(old, route) for route in (finding.backend, *finding.routes)):
                found[finding.id] = "old release"
    for change in report.changes:
        if change.kind == "unchanged":
            found |= dict.fromkeys(change.findings, "as before")
    found |= dict.fromkeys(findings_of_fixes(report), "fixed")
    for change in report.changes:
        if change.kind == "regression":
            found |= dict.fromkeys(change.findings, "regression")
    return found


def comparison(report: Report) -> str | None:
    """Returns what changed in a few words, if something was fixed or the run fails on a change."""
    if report.command not in ("regress", "releases") or not wording.has_before(report):
        return None
    if report.scope and report.scope.baseline and report.scope.baseline.written:
        return None
    worse = [each for each in report.changes if each.is_worse]
    fixes = _causes(each for each in report.changes if each.kind == "fix")
    if not worse and (report.exit_status or not fixes):
        return None
    parts = []
    if regressions := _causes(each for each in worse if each.kind == "regression"):
        parts.append(counted(regressions, "regression"))
    for kind, words in (("lost", "lost support"), ("grown", "larger output")):
        if circuits := {each.circuit for each in worse if each.kind == kind}:
            parts.append(f"{words} in {counted(len(circuits), 'case')}")
    parts = parts or ["no regression"]
    if fixes:
        parts.append("1 fix" if fixes == 1 else f"{fixes:,} fixes")
    return ", ".join(parts).capitalize()


def _causes(changes: Iterable[Change]) -> int:
    """Counts the findings behind the changes, and each circuit that has none as one more."""
    findings, explained, circuits = set[str](), set[str](), set[str]()
    for change in changes:
        findings.update(change.findings)
        (explained if change.findings else circuits).add(change.circuit)
    return len(findings) + len(circuits - explained)
