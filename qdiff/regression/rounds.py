"""`regress` runs its cells in rounds: first those that each route's cover picks, then those owed.

docs/regression.md says what is picked.
"""

from __future__ import annotations

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from qdiff._text import counted
from qdiff.config.options import Options
from qdiff.executors.choice import Executor
from qdiff.executors.parts import compare_in_parts
from qdiff.inputs.files import Input
from qdiff.output.progress import progress
from qdiff.plan.choices import Picks
from qdiff.regression.cover import ROUNDS, Cover, Outcome
from qdiff.regression.grid import Row, rows_of
from qdiff.regression.many_circuits import ChangeFinder, Workload
from qdiff.results.model import CircuitReport, Result
from qdiff.results.scope import Selected
from qdiff.run.summaries import in_order
from qdiff.workers import Route

OWN_FILES_A_ROUTE = 12  # of the user's, besides those that its cover picks
_REPEATED_CIRCUITS = 2  # of its cover, on which a route gets the laws of calls


def is_worth_selecting(inputs: Sequence[Input], options: Options) -> bool:
    """Says whether a selection could leave anything out. A variant may run on any route."""
    are_few = len(inputs) <= OWN_FILES_A_ROUTE and all(each.is_users for each in inputs)
    return not are_few and options.reference and not options.asked.variants


@dataclass
class Rounds:
    """Rounds run a grid, or a covering selection from it, and give each circuit one report."""

    finder: ChangeFinder
    executor: Executor
    workload: Workload
    selects: bool
    has_baseline: bool  # whose results must mean the same, whatever else is picked

    def compare(self, inputs: Sequence[Input], is_held: Callable[[str, str], bool]) -> list[Input]:
        """Runs the inputs, and returns those of which this shard had any cell.

        Cells that `is_held` to a baseline, by their input's name and route, are picked first.
        """
        run = self.finder.run
        with progress(f"reading {counted(len(inputs), 'circuit')}"):
            rows = {row.given.name: row for row in rows_of(run, inputs, self.selects)}
        # A cover must see all its route's results, so shards share out the routes.
        part, parts = self.workload.shard if self.selects else (1, 1)
        every = dict.fromkeys(route for row in rows.values() for route in row.routes)
        columns: dict[Route, list[Row]] = {route: [] for route in list(every)[part - 1 :: parts]}
        for row in rows.values():
            for route in row.routes:
                if route in columns and route not in row.owed:
                    columns[route].append(row)
        self._cover(rows, columns, is_held)
        own = list(rows)[part - 1 :: parts]
        run.expect([rows[name].given for name in own])
        last = self._last_picks(rows, columns, set(own))
        for route, column in columns.items():
            for row in column:
                row.left_out += route not in row.ran
        kept = [row for name, row in rows.items() if row.reports or name in last]
        given = [row.given for row in kept]
        self.finder.take(given, self._whole_reports(kept, last), self.workload)
        if left_out := sum(row.left_out for row in rows.values()):
            run.selected = Selected(sum(len(row.ran) for row in rows.values()), left_out)
        return given

    def _cover(
        self,
        rows: Mapping[str, Row],
        columns: Mapping[Route, Sequence[Row]],
        is_held: Callable[[str, str], bool],
    ) -> None:
        covers = {}
        for route, column in columns.items():
            spec, imports = str(route), self.finder.run.engine.catalogue(route).imports(route)
            candidates = (e.candidate(route, imports, is_held(e.given.name, spec)) for e in column)
            covers[route] = Cover(candidates)
        for number in range(ROUNDS):
            picked: dict[str, list[Route]] = defaultdict(list)
            unrepeated: dict[str, set[Route]] = defaultdict(set)
            for route, cover in covers.items():
                required = () if number else _required(route, columns[route])
                for place, name in enumerate(cover.choose(number, required)):
                    picked[name].append(route)
                    if cover.has_held or place >= len(required) + _REPEATED_CIRCUITS:
                        unrepeated[name].add(route)
            due = [row for name, row in rows.items() if name in picked]
            picks = {
                name: rows[name]
                .pick(set(routes))
                ._replace(is_main=False, unrepeated=frozenset(unrepeated[name]))
                for name, routes in picked.items()
            }
            caption, done = f"round {number + 1} of the selection", 0
            total = sum(map(len, picked.values()))
            with progress(caption) as update:
                for row, report in zip(due, self._run(due, picks), strict=True):
                    outcomes = _outcomes(report.results)
                    for route in picked[row.given.name]:
                        covers[route].learn(row.given.name, outcomes.get(str(route), "untested"))
                    row.reports.append(report)
                    done += len(picked[row.given.name])
                    update(done / total, f"{caption}: {done:,} of {total:,}")

    def _last_picks(
        self, rows: Mapping[str, Row], columns: Mapping[Route, Sequence[Row]], own: set[str]
    ) -> dict[str, Picks | None]:
        """Returns what is owed of this shard's circuits, and the rest of each way into an SDK."""
        brief: dict[str, set[Route]] = defaultdict(set)
        for route in filter(self._is_way_in, columns):
            is_named = route in self.finder.run.selection.routes
            for row in columns[route]:
                if route not in row.ran and (is_named or not row.has_met_bug):
                    brief[row.given.name].add(route)
        picks: dict[str, Picks | None] = {}
        for name, row in rows.items():
            rest, owed = frozenset(brief[name]), row.owed if name in own else frozenset()
            if name in own and not row.routes:
                picks[name] = None
            elif rest or owed or (name in own and self.finder.run.selection.devices):
                last = row.pick(owed, rest)
                picks[name] = last._replace(is_main=name in own, spares_shots=not self.has_baseline)
        return picks

    def _is_way_in(self, route: Route) -> bool:
        """Says whether the route was named, or only builds or imports, as all others begin by."""
        run = self.finder.run
        does_more = route.simulator or route.steps[run.engine.catalogue(route).imports(route) :]
        return not does_more or route in run.selection.routes

    def _whole_reports(
        self, rows: Sequence[Row], last: Mapping[str, Picks | None]
    ) -> Iterator[CircuitReport]:
        picks = {name: each for name, each in last.items() if each}
        fresh = self._run([row for row in rows if row.given.name in last], picks)
        for row in rows:
            reports, row.reports = row.reports, []
            yield _joined(row, [*reports, next(fresh)] if row.given.name in last else reports)

    def _run(self, rows: Sequence[Row], picks: Mapping[str, Picks]) -> Iterator[CircuitReport]:
        inputs, finder = [row.given for row in rows], self.finder
        return compare_in_parts(self.executor, finder.run, inputs, finder.select, picks)


def _required(route: Route, column: Sequence[Row]) -> list[str]:
    """Returns the circuits that met a bug on the route, and its share of the user's files."""
    spec = str(route)
    users = [row for row in column if row.given.is_users]
    users.sort(key=lambda row: zlib.crc32(f"{row.digest} {spec}".encode(errors="replace")))
    stated = [row for row in column if route in row.stated]
    return [row.given.name for row in (*stated, *users[:OWN_FILES_A_ROUTE])]


def _outcomes(results: Iterable[Result]) -> dict[str, Outcome]:
    """Returns how each route did on the outcomes, or if it only has estimators, on the first."""
    first: dict[str, Result] = {}
    for result in results:
        first.setdefault(result.backend, result)
    return {
        route: "failed" if e.has_failed else "held" for route, e in first.items() if e.is_judged
    }


def _joined(row: Row, reports: Sequence[CircuitReport]) -> CircuitReport:
    """Returns one report of a circuit from those of its rounds."""
    broken = next((each for each in reports if each.error), None)
    if broken or not row.routes:
        return broken or reports[0]
    last = reports[-1]
    results = in_order([result for each in reports for result in each.results], row.routes)
    return replace(
        last,
        verdict=CircuitReport.of(last.name, results, last.unjudged).verdict,
        results=results,
        notes=list(dict.fromkeys(note for each in reports for note in each.notes)),
        left_out=row.left_out,
    )
