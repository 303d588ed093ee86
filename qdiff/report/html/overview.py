"""This module makes the top of the page: what is wrong, where, and what is new."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from qdiff.report.fault_history import History
from qdiff.report.html.findings import Card
from qdiff.results.model import Report
from qdiff.results.scope import stages_to_name
from qdiff_adapters.protocol import Stage

# The groups of findings where two states were compared, in the order of the page.
_GROUPS: dict[History | None, str] = {
    "regression": "Regressions",
    None: "Findings",
    "as before": "Not new",
    "fixed": "Fixed",
    "old release": "Seen on the old release alone",
}


@dataclass(frozen=True)
class Group:
    """A group is the confirmed findings that have one history."""

    history: History | None
    title: str
    cards: list[Card]

    @property
    def anchor(self) -> str:
        return f"findings-{self.history.replace(' ', '-')}" if self.history else "findings"


@dataclass(frozen=True)
class Row:
    """This is one row of the table of stages."""

    name: str
    cards: list[Card]
    tested: set[Stage] | None  # the stages, where they were recorded


def groups(confirmed: Sequence[Card]) -> list[Group]:
    every = (
        Group(history, title, [card for card in confirmed if card.history == history])
        for history, title in _GROUPS.items()
    )
    return [group for group in every if group.cards]


def rows(report: Report, confirmed: Sequence[Card]) -> list[Row]:
    """Returns a row for each SDK that ran, or for each group where releases were compared."""
    by_release = {name: set(stages) for name, stages in _stages(report).items()}
    if report.command in ("releases", "bisect") and any(card.history for card in confirmed):
        on_all = set.intersection(*by_release.values()) if by_release else None
        own = [Row(group.title, group.cards, on_all) for group in groups(confirmed)]
        # A regression that was not reduced has no stage, so a row of zeros would be false.
        if report.changes and not any(each.kind == "regression" for each in report.changes):
            own.insert(0, Row(_GROUPS["regression"], [], on_all))
        return own
    tested: dict[str, set[Stage]] = {}
    for name, stages in by_release.items():
        tested.setdefault(name.partition("@")[0], set()).update(stages)
    sdks = {name.partition("@")[0] for name in report.versions}
    return [
        Row(sdk, [card for card in confirmed if card.finding.owner == sdk], tested.get(sdk))
        for sdk in sorted(sdks | {card.finding.owner for card in confirmed})
    ]


def shown_stages(report: Report, confirmed: Sequence[Card]) -> list[Stage]:
    """Returns the table's columns."""
    met = {card.finding.stage for card in confirmed}.union(*_stages(report).values())
    return stages_to_name(met)


def _stages(report: Report) -> dict[str, list[Stage]]:
    return (report.scope and report.scope.stages) or {}
