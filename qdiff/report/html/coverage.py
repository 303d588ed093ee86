"""This module gathers what a run did not test."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from qdiff.report.wording import located_error, one_line
from qdiff.results.model import CircuitReport, Result

_UNJUDGED = ("unsupported", "limit", "inconclusive")
_ERROR_CHARACTERS = 1_000
_NUMBER = re.compile(r"\b\d+([,.]\d+)*\b")


@dataclass
class Gaps:
    """This counts what went untested on one route, or on all the routes of one SDK."""

    results: int = 0
    unjudged: int = 0
    reasons: Counter[tuple[str, str]] = field(default_factory=Counter)  # status and message
    lowered: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    # Of the agreements that rest on samples alone, the least sensitive one's.
    detectable: float | None = None

    def __bool__(self) -> bool:
        return bool(self.reasons or self.lowered or self.notes or self.detectable)

    def add(self, result: Result) -> None:
        self.results += 1
        self.unjudged += result.status in _UNJUDGED
        if result.status in (*_UNJUDGED, "convention"):
            self.reasons[result.status, one_line(result.message)] += 1
        for feature in result.lowered:
            self.lowered[feature] += 1
        for note in result.notes:
            self.notes[_NUMBER.sub("N", note)] += 1  # the grid has each one's figures
        if result.status == "agree" and result.sampled and result.distance is None:
            self.detectable = max(self.detectable or 0, result.sampled.detectable)


class Coverage:
    """This gathers a run's gaps, by route and by SDK."""

    def __init__(self) -> None:
        self.sdks: dict[str, Gaps] = defaultdict(Gaps)
        self.routes: dict[str, dict[str, Gaps]] = defaultdict(lambda: defaultdict(Gaps))
        self.errors: list[str] = []
        self.inconclusive: list[tuple[str, str]] = []  # name and notes

    def add(self, circuit: CircuitReport) -> None:
        if circuit.error:
            self.errors.append(located_error(circuit)[:_ERROR_CHARACTERS])
        elif circuit.verdict == "inconclusive":
            self.inconclusive.append((circuit.name, "; ".join(circuit.notes)))
        for result in circuit.results:
            self.sdks[result.sdk].add(result)
            self.routes[result.sdk][result.backend].add(result)
