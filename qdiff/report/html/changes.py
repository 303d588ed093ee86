"""This module lays out before and after, for a run against a baseline or an older release."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

from qdiff.report import wording
from qdiff.report.change_order import change_sections
from qdiff.results.model import Change, Report
from qdiff.results.presentation import Tone


@dataclass(frozen=True)
class Section:
    """A section lists the changes of one kind."""

    kind: str
    title: str
    results: int
    # The routes on which one circuit changed in one way, and the row's anchor.
    rows: list[tuple[Change, list[str], str]]
    is_folded: bool
    tone: Tone


def sides(report: Report) -> tuple[str, ...]:
    if not wording.has_before(report):
        return ("Status",)
    if report.command == "releases" and len(report.versions) == 2:
        old, new = report.versions
        return old, new
    return "Baseline" if report.command == "regress" else "Before", "Now"


def sections(report: Report) -> list[Section]:
    return [
        Section(kind, title, len(changes), _rows(kind, changes), is_folded, _tone(changes[0]))
        for kind, title, changes, is_folded in change_sections(report)
    ]


def _tone(gravest: Change) -> Tone:
    if gravest.is_worse:
        return "bad"
    return "good" if gravest.kind in ("fix", "gained", "shrunk") else "plain"


def _rows(kind: str, changes: list[Change]) -> list[tuple[Change, list[str], str]]:
    routes: dict[Change, list[str]] = defaultdict(list)
    for change in changes:
        # A finding says more than a message, whose figures differ from route to route.
        message = "" if change.findings else wording.one_line(change.message)
        alike = replace(change, backend="", message=message, findings=tuple(change.findings))
        routes[alike].append(change.backend)
    return [(*row, f"{kind}-{number}") for number, row in enumerate(routes.items(), 1)]


def anchors(sections: list[Section]) -> dict[tuple[str, str], tuple[str, str]]:
    """Returns, by circuit and route, the row that lists it and the title of its section."""
    return {
        (change.circuit, route): (anchor, section.title)
        for section in sections
        for change, routes, anchor in section.rows
        for route in routes
    }
