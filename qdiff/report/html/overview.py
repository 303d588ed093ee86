"""The top of the page: what is wrong, where, and what is new."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from qdiff._text import counted
from qdiff.report.html.findings import Card
from qdiff.results.model import Report

_OWN_TITLES = {
    "test": ("Every test passed", "A test failed"),
    "mutate": ("The suite was scored", "The suite's score is too low"),
}


def title(report: Report) -> str:
    if report.command in ("regress", "releases"):
        if worse := sum(change.is_worse for change in report.changes):
            return f"{counted(worse, 'result')} got worse"
        if report.exit_status == 0:
            return "No new failure"
    if report.command in _OWN_TITLES and report.exit_status in (0, 1) and not report.findings:
        return _OWN_TITLES[report.command][report.exit_status]
    if confirmed := [finding for finding in report.findings if finding.confirmed]:
        new = sum(finding.known is None for finding in confirmed)
        sdks = list(dict.fromkeys(finding.sdk for finding in confirmed))
        where = " and ".join(sdks) if len(sdks) < 3 else counted(len(sdks), "SDK")
        if new in (0, len(confirmed)):
            return (
                f"{counted(len(confirmed), 'new finding' if new else 'known finding')} in {where}"
            )
        return f"{counted(len(confirmed), 'finding')} in {where}, {new:,} of them new"
    if report.findings:
        return counted(len(report.findings), "unconfirmed finding")
    titles = {0: "No difference found", 1: "A difference was found"}
    return titles.get(report.exit_status, "Not everything could be compared")


def matrix(report: Report, confirmed: Sequence[Card]) -> dict[str, dict[str, list[Card]]]:
    """The findings by SDK and stage. An SDK that ran has a row, with findings or without."""
    sdks = [name.partition("@")[0] for name in report.versions]
    sdks += [card.finding.sdk for card in confirmed]
    rows: dict[str, dict[str, list[Card]]] = {sdk: defaultdict(list) for sdk in sorted(sdks)}
    for card in confirmed:
        rows[card.finding.sdk][card.finding.stage].append(card)
    return rows
