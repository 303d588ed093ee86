"""This module gathers the values of observables, each beside the route that is furthest off."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator

from qdiff.report.wording import figure
from qdiff.results.changes import route_of
from qdiff.results.model import CircuitReport, Result, Value
from qdiff.results.presentation import Cell, Section, Table
from qdiff.results.values import MOST_VALUES, number

_MOST_ROWS = 1_000
_ROWS_OF_A_SHORT_TABLE = 30
_MEANING = (
    "Each value is shown as the route that is furthest off gave it, or as one that fails did. A"
    " value from shots is a little off by chance. A cell of All results has its own route's values."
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
            sentences.append(
                f"A result lists its first {MOST_VALUES} values, but all are compared."
            )
        if self._count > _MOST_ROWS:
            sentences.append(f"These are {_MOST_ROWS:,} of {self._count:,}. The JSON has the rest.")
        table = Table(["Value", "Circuit", "Reference", "Observed", "Off by", "On"], self._rows)
        is_long = self._count > _ROWS_OF_A_SHORT_TABLE
        return Section("Expectation values", sentences, table=table, is_folded=is_long)


def _rows(circuit: CircuitReport) -> Iterator[list[Cell]]:
    seen: dict[str, list[tuple[Value, Result]]] = defaultdict(list)
    for result in circuit.results:
        for value in result.values:
            seen[value.name].append((value, result))
    expected = dict(_asked(circuit)) | {name: pairs[0][0].expected for name, pairs in seen.items()}
    for name, right in expected.items():
        row = [Cell(name), Cell(circuit.name), Cell(number(right))]
        if name not in seen:
            yield [*row, Cell("not listed"), Cell(""), Cell("")]
            continue
        # The chance error of shots must not hide a smaller one that is a fault.
        value, result = max(seen[name], key=lambda pair: (pair[1].has_failed, _gap(pair[0])))
        route = route_of(result.backend, result.variant)
        where = Cell(f"{route}, which fails", "bad") if result.has_failed else Cell(route)
        yield [*row, Cell(number(value.observed)), Cell(figure(_gap(value))), where]


def _asked(circuit: CircuitReport) -> Iterator[tuple[str, float]]:
    """Yields the name and the reference's value of each observable, and then of each derivative."""
    if reference := circuit.reference:
        names = reference.observables
        yield from zip(names, reference.expectations, strict=False)
        for parameter, column in reference.gradients.items():
            yield from ((f"d{e}/d{parameter}", v) for e, v in zip(names, column, strict=False))


def _gap(value: Value) -> float:
    return math.inf if value.observed is None else abs(value.observed - value.expected)
