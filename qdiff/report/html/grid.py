"""The data behind the grid of circuits by routes. The browser draws a page of it at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from qdiff._text import counted
from qdiff.report.html.findings import Card
from qdiff.report.wording import figure, one_line
from qdiff.results.model import CircuitReport, Result
from qdiff.results.status import Status

T = TypeVar("T", bound=Hashable)


class Legend(NamedTuple):
    mark: str
    meaning: str


# The gravest first: a cell with several results shows the gravest.
STATUSES: dict[Status, Legend] = {
    "differ": Legend("≠", "a wrong result"),
    "crash": Legend("×", "an error that is no refusal of a feature"),
    "timeout": Legend("T", "no answer in time"),
    "inconclusive": Legend("?", "it ran, but could not be judged"),
    "convention": Legend("≈", "a documented other reading of the language"),
    "limit": Legend("L", "too large, or out of memory"),
    "unsupported": Legend("–", "the route cannot take this circuit"),
    "agree": Legend("✓", "no difference was seen"),
}
_RANKS = {status: rank for rank, status in enumerate(STATUSES)}
_VERDICTS = ("differ", "invalid", "inconclusive", "agree")
_SHOWN_OUTCOMES = 3


class Grid:
    """Results repeat, and so do their facts: each is stored once, and referred to by number."""

    def __init__(self, cards: Mapping[str, Card], installations: Sequence[str]) -> None:
        self.counts: Counter[str] = Counter()
        self._cards = cards
        self._installations = sorted(installations, key=len, reverse=True)
        self._rows: list[dict[str, Any]] = []
        self._routes: dict[tuple[str, str], int] = {}
        self._facts: dict[tuple[str, str], int] = {}
        self._results: dict[tuple[int, tuple[int, ...], tuple[str, ...]], int] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, circuit: CircuitReport) -> None:
        cells: list[int] = []
        for result in circuit.results:
            self.counts[result.status] += 1
            facts = tuple(_number(self._facts, fact) for fact in _facts(result) if fact[1])
            anchors = (self._cards[name].anchor for name in result.findings if name in self._cards)
            cells.append(_number(self._routes, (result.sdk, result.backend)))
            cells.append(_number(self._results, (_RANKS[result.status], facts, tuple(anchors))))
        self._rows.append(
            {
                "name": one_line(circuit.name, 1000),
                "verdict": circuit.verdict,
                "about": one_line("; ".join(_about(circuit)), 600),
                "cells": cells,
            }
        )

    def data(self) -> dict[str, Any]:
        """A row's `cells` alternate between a route's number and a result's."""
        return {
            "statuses": [{"name": name, **legend._asdict()} for name, legend in STATUSES.items()],
            "findings": {
                card.anchor: one_line(f"{card.headline} ({card.finding.id})", 300)
                for card in self._cards.values()
            },
            "routes": self._columns(),
            "facts": list(self._facts),
            "results": list(self._results),
            "rows": sorted(self._rows, key=lambda row: _VERDICTS.index(row["verdict"])),
        }

    def _columns(self) -> list[dict[str, Any]]:
        """By SDK, and with the releases of one route side by side."""
        sdks: dict[str, int] = {}
        steps: dict[tuple[str, str], int] = {}
        places = {}
        for sdk, backend in self._routes:
            prefix = next((each for each in self._installations if backend.startswith(each)), "")
            rest = backend.removeprefix(prefix)
            places[sdk, backend] = _number(sdks, sdk), _number(steps, (sdk, rest))
        return [
            {
                "number": self._routes[sdk, backend],
                "sdk": one_line(sdk),
                "name": one_line(backend, 400),
            }
            for sdk, backend in sorted(places, key=places.__getitem__)
        ]


def _number(table: dict[T, int], entry: T) -> int:
    return table.setdefault(entry, len(table))


def _about(circuit: CircuitReport) -> Iterator[str]:
    if circuit.qubits is not None and circuit.operations is not None:
        yield f"{counted(circuit.qubits, 'qubit')}, {counted(circuit.operations, 'operation')}"
    if error := circuit.error:
        yield (f"line {error.line}: " if error.line else "") + error.message
    yield from circuit.notes


def _facts(result: Result) -> Iterator[tuple[str, str]]:
    yield "Variant", one_line(result.variant or "", 120)
    yield "Message", one_line(result.message, 300)
    yield "Stage", one_line(", in ".join(filter(None, (result.stage, result.part))))
    for label, value in (
        ("Total variation", result.distance),
        ("State distance", result.state_distance),
        ("Tolerance", result.tolerance),
    ):
        yield label, "" if value is None else figure(value)
    if test := result.sampled:
        yield "Samples", f"{counted(test.shots, 'shot')}, p = {figure(test.p_value)}"
        yield "They could see", f"a difference of {figure(test.detectable)} or more"
    for row in result.worst_outcomes[:_SHOWN_OUTCOMES]:
        figures = f"expected {row.expected:.4g}, observed {row.observed:.4g}"
        yield f"Outcome {one_line(row.outcome, 40)}", figures
    yield "Lowered first", one_line(", ".join(result.lowered))
    yield "Notes", one_line("; ".join(result.notes))
    yield "Version", one_line(result.version or "")
