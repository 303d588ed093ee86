"""This module gathers what a run did not test."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from qdiff.report.wording import located_error, one_line, why_untested
from qdiff.results.model import CircuitReport, Result

_ERROR_CHARACTERS = 1_000
_NUMBER = re.compile(r"\b\d+([,.]\d+)*\b")


@dataclass
class Gaps:
    """This counts what went untested on one route, or on all the routes of one SDK."""

    results: int = 0
    unjudged: int = 0
    reasons: Counter[tuple[str, str]] = field(default_factory=Counter)  # status and why
    lowered: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    # Of the agreements that rest on samples alone, the least sensitive one's.
    detectable: float | None = None

    def __bool__(self) -> bool:
        return bool(self.reasons or self.lowered or self.notes or self.detectable)

    def add(self, result: Result) -> None:
        self.results += 1
        if not result.is_judged:
            self.unjudged += 1
            self.reasons[result.status, one_line(why_untested(result), 400)] += 1
        elif result.status == "convention":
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
        self.inconclusive: list[tuple[str, str]] = []  # name and why

    def add(self, circuit: CircuitReport) -> None:
        if circuit.error:
            self.errors.append(located_error(circuit)[:_ERROR_CHARACTERS])
        elif circuit.verdict == "inconclusive":
            self.inconclusive.append((circuit.name, "; ".join(_why_unjudged(circuit))))
        for result in circuit.results:
            self.sdks[result.sdk].add(result)
            self.routes[result.sdk][result.backend].add(result)


def _why_unjudged(circuit: CircuitReport) -> list[str]:
    reasons = (why_untested(each) for each in circuit.results if not each.is_judged)
    left = [f"not judged: {', '.join(circuit.unjudged)}"] if circuit.unjudged else []
    return list(dict.fromkeys([*(circuit.notes or left), *reasons]))
