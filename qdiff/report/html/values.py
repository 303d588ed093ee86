"""This module gathers the values of observables, each beside the route that is furthest off."""

from __future__ import annotations

import math
from collections.abc import Iterator

from qdiff.results.changes import route_of
from qdiff.results.model import CircuitReport, Result, Value
from qdiff.results.presentation import Cell, Section, Table, Tone
from qdiff.results.values import MOST_VALUES, number

_MOST_ROWS = 1_000
_ROWS_OF_A_SHORT_TABLE = 30
_MEANING = (
    "Each value is shown with the route that is furthest from the reference. One that comes from"
    " shots is a little off by chance. A cell of All results has its route's values."
)


class Values:
    """This gathers a row for each expectation value and derivative of a run."""

    def __init__(self) -> None:
        self._rows: list[list[Cell]] = []
        self._count = 0
        self._is_cut = False

    def add(self, circuit: CircuitReport) -> None:
        self._is_cut |= any(len(each.values) == MOST_VALUES for each in circuit.results)
        for row in _rows(circuit):
            self._count += 1
            if self._count <= _MOST_ROWS:
                self._rows.append(row)

    def section(self) -> Section | None:
        if not self._rows:
            return None
        sentences = [_MEANING]
        if self._is_cut:
            sentences.append(f"A result lists its first {MOST_VALUES} values, but all are compared.")
        if self._count > _MOST_ROWS:
            sentences.append(f"These are {_MOST_ROWS:,} of {self._count:,}. The JSON has the rest.")
        table = Table(["Value", "Circuit", "Reference", "Furthest off", "On"], self._rows)
        is_long = self._count > _ROWS_OF_A_SHORT_TABLE
        return Section("Expectation values", sentences, table=table, is_folded=is_long)


def _rows(circuit: CircuitReport) -> Iterator[list[Cell]]:
    furthest: dict[str, tuple[Value, Result]] = {}
    for result in circuit.results:
        for value in result.values:
            if value.name not in furthest or _gap(value) > _gap(furthest[value.name][0]):
                furthest[value.name] = value, result
    for name, expected in _asked(circuit):
        observed, route = Cell("not listed"), Cell("")
        if name in furthest:
            value, result = furthest[name]
            observed = Cell(number(value.observed), _tone(value, result))
            route = Cell(route_of(result.backend, result.variant))
        yield [Cell(name), Cell(circuit.name), Cell(number(expected)), observed, route]


def _asked(circuit: CircuitReport) -> Iterator[tuple[str, float]]:
    """Yields the name and the reference's value of each observable, and then of each derivative."""
    if reference := circuit.reference:
        names = reference.observables
        yield from zip(names, reference.expectations, strict=False)
        for parameter, column in reference.gradients.items():
            yield from ((f"d{e}/d{parameter}", v) for e, v in zip(names, column, strict=False))


def _gap(value: Value) -> float:
    return math.inf if value.observed is None else abs(value.observed - value.expected)


def _tone(value: Value, result: Result) -> Tone:
    """A result that failed may hold right values too, so only its worst are marked."""
    is_worst = math.isclose(_gap(value), max(map(_gap, result.values)))
    return "bad" if result.has_failed and is_worst else "plain"
