"""This module makes the top of the page: what is wrong, where, and what is new."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from qdiff.report.html.findings import Card
from qdiff.results.model import Report
from qdiff.results.scope import STAGES


def matrix(report: Report, confirmed: Sequence[Card]) -> dict[str, dict[str, list[Card]]]:
    """Returns the findings by SDK and stage.

    An SDK that ran has a row, with findings or without.
    """
    sdks = [name.partition("@")[0] for name in report.versions]
    sdks += [card.finding.owner for card in confirmed]
    rows: dict[str, dict[str, list[Card]]] = {sdk: defaultdict(list) for sdk in sorted(sdks)}
    for card in confirmed:
        rows[card.finding.owner][card.finding.stage].append(card)
    return rows


def tested_stages(report: Report) -> dict[str, set[str]]:
    """Returns each SDK's tested stages, over all its releases, where they were recorded."""
    tested: dict[str, set[str]] = {}
    for name, stages in ((report.scope and report.scope.stages) or {}).items():
        tested.setdefault(name.partition("@")[0], set()).update(stages)
    return tested


def shown_stages(report: Report, confirmed: Sequence[Card]) -> list[str]:
    """Returns the matrix's columns. Converters run only where named, so theirs may be left out."""
    met = {card.finding.stage for card in confirmed}.union(*tested_stages(report).values())
    return [stage for stage in STAGES if stage != "convert" or stage in met]
