"""Every form of report gives what got worse first, then what was fixed, and folds the rest."""

from __future__ import annotations

from typing import NamedTuple

from qdiff.report import wording
from qdiff.results.finding import Finding, rank
from qdiff.results.model import Change, Report


class ChangeSection(NamedTuple):
    """A section holds the changes of one kind, with those that are worse first."""

    kind: str
    title: str
    changes: list[Change]
    is_folded: bool


def change_sections(report: Report) -> list[ChangeSection]:
    """Returns a section for each kind of change that the report has, the gravest first."""
    # What a baseline comes to accept fails no run, but its writer has to see it.
    is_accepting = bool(report.scope and report.scope.baseline and report.scope.baseline.written)
    grave, fixed, rest = [], [], []
    for kind, title in wording.change_titles(report).items():
        own = sorted((e for e in report.changes if e.kind == kind), key=lambda e: not e.is_worse)
        if not own:
            continue
        if own[0].is_worse or kind == "regression" or (is_accepting and kind == "lost"):
            grave.append(ChangeSection(kind, title, own, is_folded=False))
        elif kind == "fix":
            fixed.append(ChangeSection(kind, title, own, is_folded=False))
        else:
            rest.append(ChangeSection(kind, title, own, is_folded=True))
    return [*grave, *fixed, *rest]


def findings_in_order(report: Report) -> list[Finding]:
    """Returns the findings with the causes of what got worse first, in their circuits' order."""
    causes = dict.fromkeys(name for e in report.changes if e.is_worse for name in e.findings)
    places = {name: place for place, name in enumerate(causes)}
    return sorted(report.findings, key=lambda each: (places.get(each.id, len(places)), rank(each)))


def findings_of_fixes(report: Report) -> set[str]:
    """Returns the ids of the findings that only the older release has."""
    fixed = {name for each in report.changes if each.kind == "fix" for name in each.findings}
    return fixed - {name for each in report.changes if each.kind != "fix" for name in each.findings}
