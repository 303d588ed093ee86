"""Before and after, for a run against a baseline or an older release."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from qdiff.report import wording
from qdiff.results.model import Change, Report


@dataclass(frozen=True)
class Section:
    kind: str
    title: str
    results: int
    # The routes on which one circuit changed in one way.
    rows: list[tuple[Change, list[str]]]


def sides(report: Report) -> tuple[str, str]:
    if report.command == "releases" and len(report.versions) == 2:
        old, new = report.versions
        return old, new
    return "Baseline" if report.command == "regress" else "Before", "Now"


def sections(changes: Sequence[Change]) -> list[Section]:
    kinds: dict[str, dict[Change, list[str]]] = defaultdict(lambda: defaultdict(list))
    for change in changes:
        # A finding says more than a message, whose figures differ from route to route.
        message = "" if change.findings else wording.one_line(change.message)
        alike = replace(change, backend="", message=message, findings=tuple(change.findings))
        kinds[change.kind][alike].append(change.backend)
    return [
        Section(kind, title, sum(map(len, kinds[kind].values())), list(kinds[kind].items()))
        for kind, title in wording.CHANGE_TITLES.items()
        if kind in kinds
    ]
