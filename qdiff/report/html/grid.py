"""This module makes the data of the grid of circuits by routes.

The browser draws a page of it at a time.
"""

from __future__ import annotations

import shlex
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from qdiff._text import counted, printable
from qdiff.report.failure_kinds import MEANINGS, FailureKinds
from qdiff.report.html.findings import Card
from qdiff.report.wording import entry_noun, figure, one_line, why_untested
from qdiff.results.model import CircuitReport, Report, Result
from qdiff.results.status import FAILURES, Status
from qdiff.results.values import MOST_VALUES, number

T = TypeVar("T", bound=Hashable)


class Legend(NamedTuple):
    """A legend is the mark of one status in the grid, and its meaning."""

    mark: str
    meaning: str
    label: str = ""  # in place of the status's own name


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
# What a status means where a row is no circuit.
_OWN_MEANINGS: dict[str, dict[Status, Legend]] = {
    "test": {
        "agree": Legend("✓", "the outcomes are as the test says", "pass"),
        "differ": Legend("≠", "the outcomes are not as the test says", "fail"),
    },
    "mutate": {
        "agree": Legend("✓", "it does not count against the suite", "killed or equivalent"),
        "differ": Legend("≠", "no test notices it", "survived"),
        "inconclusive": Legend("?", "no test notices it, but it may be equivalent", "undecided"),
    },
}
_RANKS = {status: rank for rank, status in enumerate(STATUSES)}
_VERDICTS = ("differ", "invalid", "inconclusive", "agree")


class _Entry(NamedTuple):
    """An entry is a result, as the browser gets it."""

    rank: int
    facts: tuple[int, ...]
    findings: tuple[str, ...]  # their anchors
    accepted: str = ""  # of a failure that is no news, why not
    listed: tuple[str, ...] = ()  # the anchor and the title of its place among the changes


class Grid:
    """A grid holds every result. Results and facts repeat, so each is stored once, by number."""

    def __init__(
        self,
        report: Report,
        cards: Mapping[str, Card],
        changes: Mapping[tuple[str, str], tuple[str, str]],
    ) -> None:
        self.counts: Counter[str] = Counter()
        self.accepted: Counter[bool] = Counter()  # of the failures
        self.noun = entry_noun(report)
        self.statuses = STATUSES | _OWN_MEANINGS.get(report.command, {})
        self._report, self._cards, self._changes = report, cards, changes
        self._kinds_of_failure = FailureKinds(report)
        self._installations = sorted(report.versions, key=len, reverse=True)
        self._rows: list[dict[str, Any]] = []
        self._places: list[tuple[bool, int, int]] = []  # what the rows are sorted by
        self._routes: dict[tuple[str, str], int] = {}
        self._facts: dict[tuple[str, str], int] = {}
        self._results: dict[_Entry, int] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, circuit: CircuitReport) -> None:
        cells: list[int] = []
        has_news = False
        for result in circuit.results:
            self.counts[result.status] += 1
            entry = self._entry(circuit.name, result)
            if result.status in FAILURES:
                self.accepted[bool(entry.accepted)] += 1
                has_news |= not entry.accepted
            cells.append(_number(self._routes, (result.sdk, result.backend)))
            cells.append(_number(self._results, entry))
        self._places.append((not has_news, _VERDICTS.index(circuit.verdict), len(self._rows)))
        self._rows.append(
            {
                "name": one_line(circuit.name, 1000),
                "verdict": circuit.verdict,
                "about": [one_line(each, 600) for each in _about(circuit)],
                "is_selected": bool(circuit.left_out),
                "cells": cells,
            }
        )

    def _entry(self, circuit: str, result: Result) -> _Entry:
        facts, accepted = list(_facts(result)), ""
        listed: tuple[str, ...] = ()
        if result.status in FAILURES:
            accepted = MEANINGS.get(self._kinds_of_failure.of(circuit, result), "")
        if accepted and not result.findings:
            facts.insert(0, ("To reduce it", self._command(circuit, result)))
            if change := self._kinds_of_failure.change(circuit, result):
                listed = self._changes[change.circuit, change.backend]
        numbers = tuple(_number(self._facts, fact) for fact in facts if fact[1])
        anchors = (self._cards[name].anchor for name in result.findings if name in self._cards)
        return _Entry(_RANKS[result.status], numbers, tuple(anchors), accepted, listed)

    def _command(self, circuit: str, result: Result) -> str:
        """Returns the command that gives a failure its finding, as only new ones are reduced."""
        path = f"./{circuit}" if circuit.startswith("-") else circuit
        words = ["qdiff", "diff", path, "-b", result.backend, *["--deep"] * bool(result.variant)]
        if (scope := self._report.scope) and scope.mode != "both":
            words += ["--mode", scope.mode]
        where = "  # a bundled circuit is in qdiff's own folder" * circuit.startswith("corpus/")
        return printable(shlex.join(words)) + where

    def data(self) -> dict[str, Any]:
        """Returns the browser's data.

        A row's `cells` alternate between a route's number and a result's.
        """
        return {
            "noun": self.noun,
            "statuses": [{"name": name, **each._asdict()} for name, each in self.statuses.items()],
            "findings": {
                card.anchor: one_line(f"{card.headline} ({card.finding.id})", 300)
                for card in self._cards.values()
            },
            "routes": self._columns(),
            "facts": list(self._facts),
            "results": list(self._results),
            "rows": [self._rows[number] for *_, number in sorted(self._places)],
        }

    def _columns(self) -> list[dict[str, Any]]:
        """Returns the columns by SDK, with the releases of one route side by side."""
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
    if result.is_judged:
        yield "Message", one_line(result.message, 300)
    else:
        yield "Not tested", one_line(why_untested(result), 400)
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
    for row in result.worst_outcomes:
        figures = f"expected {row.expected:.4g}, observed {row.observed:.4g}"
        yield f"Outcome {one_line(row.outcome, 40)}", figures
    for each in result.values:
        expected, observed = map(number, (each.expected, each.observed))
        yield one_line(each.name), f"expected {expected}, observed {observed}"
    if len(result.values) == MOST_VALUES:
        yield "Further values", "any others were compared too, but the report does not list them"
    if size := result.quality:
        yield "Compiled to", f"depth {size.depth:g}, {size.two_qubit:g} two-qubit gates"
    yield "Lowered first", one_line(", ".join(result.lowered))
    yield "Notes", one_line("; ".join(result.notes))
    yield "Version", one_line(result.version or "")
