"""The ledger holds what was asked and what was judged, and gives every command its exit status."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from qdiff.results.changes import is_on
from qdiff.results.model import Change, CircuitReport, Report, Stats, Totals
from qdiff.results.status import RUN_TROUBLES, Excuse


@dataclass(frozen=True)
class NamedRoute:
    """This is a route that the user named, in its canonical spelling."""

    spec: str
    is_whole_sdk: bool = False  # under `--deep`, any route of that installation stands for it

    def is_among(self, routes: Iterable[str]) -> bool:
        """Says whether one of these routes is this one, or stands for it."""
        return any(is_on(self.spec, e) if self.is_whole_sdk else e == self.spec for e in routes)


class Ledger:
    """A ledger is told what the user named before anything runs, and then how each check ended.

    So a check that is lost on the way leaves its subject unjudged, and cannot pass.
    """

    def __init__(self, is_dry_run: bool = False) -> None:
        self.totals = Totals()
        self._is_dry_run = is_dry_run  # which asks for a plan, and for no judgement
        self._failures = 0
        self._named: set[str] = set()
        self._waiting: dict[str, None] = {}  # what was named, and has not been heard of
        self._missed: dict[str, None] = {}  # what was heard of, and not judged
        self._troubles: dict[str, None] = {}
        self._named_routes: list[NamedRoute] = []
        self._judged_routes: set[str] = set()
        self._judged_circuits: set[bool] = set()

    def expect(self, names: Iterable[str] = (), routes: Iterable[NamedRoute] = ()) -> None:
        """Notes the circuits, tests or other things that the user named, and the routes."""
        self._waiting |= dict.fromkeys(names)
        self._named.update(self._waiting)
        self._named_routes += routes

    def awaited(self, name: str) -> bool:
        """Says whether the user named this, and it is for this run to judge."""
        return name in self._named

    def enter(self, circuit: CircuitReport, changes: Sequence[Change] | None = None) -> None:
        """Takes in a circuit's results, and holds its failures against the run.

        With `changes`, the circuit is held to an earlier state, and only what got worse fails.
        """
        self.record(circuit)
        self._weigh(sum(each.counts_against_circuit for each in circuit.results), changes)

    def record(self, circuit: CircuitReport) -> None:
        """Takes in a circuit's results, for a command that has set out to find failures."""
        routes = {each.backend for each in circuit.results if each.bears_on_circuit}
        self._judged_routes |= routes
        self._judged_circuits.add(bool(routes))
        for result in circuit.results:
            self.totals.count(result)
            if result.reason in RUN_TROUBLES:
                self._troubles[f"{circuit.name} on {result.backend}"] = None
        if circuit.error:
            self._troubles[circuit.name] = None
        if circuit.name in self._named:
            self._waiting.pop(circuit.name, None)
            parts = [f"{circuit.name} ({each})" for each in circuit.unjudged]
            self._missed |= dict.fromkeys(parts if routes else [circuit.name])

    def note_judged(self, names: Iterable[str] = (), routes: Iterable[str] = ()) -> None:
        """Notes things and routes that were judged by other means than a circuit's results."""
        for name in names:
            self._waiting.pop(name, None)
        self._judged_routes.update(routes)

    def fail(self, count: int = 1) -> None:
        """Notes failures that are no one result's, such as a score that is too low."""
        self._failures += count

    def _weigh(self, failing: int, changes: Sequence[Change] | None) -> None:
        if changes is None:
            self.fail(failing)
            return
        worse = [each for each in changes if each.is_worse]
        new = sum(each.kind == "regression" for each in worse)
        known = sum(each.kind == "unchanged" and each.before is None for each in changes)
        self.fail(len(worse))
        self.totals.excuse(Excuse.KNOWN_ISSUE, known)
        self.totals.excuse(Excuse.NOT_NEW, failing - new - known)

    @property
    def unjudged(self) -> list[str]:
        """This lists what the user named and nothing judged, and what could not be read or run."""
        if self._is_dry_run:
            return list(self._troubles)
        routes = (each for each in self._named_routes if not each.is_among(self._judged_routes))
        named = [*self._waiting, *self._missed, *(f"the backend {each.spec}" for each in routes)]
        if not (named or self._troubles) and self._judged_circuits == {False}:
            named = ["every circuit"]
        return list(dict.fromkeys([*named, *self._troubles]))

    @property
    def exit_status(self) -> int:
        """This is 1 for a failure, else 2 if something that the user named was judged nowhere."""
        if self._failures:
            return 1
        return 2 if self.unjudged else 0

    def report(self, command: str, seed: int, stats: Stats, **fields: Any) -> Report:
        """Returns the report of a command, with this ledger's exit status and summary."""
        report = Report(command, seed, self.exit_status, (), [], stats)
        return replace(report, totals=self.totals, unjudged=self.unjudged, **fields)
