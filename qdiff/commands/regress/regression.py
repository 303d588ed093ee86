"""This module holds a run to a baseline."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from qdiff._errors import UsageError
from qdiff.checks import Case, Plan, Verdict
from qdiff.checks.fingerprints import are_alike, are_of_one_question, fingerprint_of, has_figures
from qdiff.commands.regress.baseline import Baseline, baseline_for, editing, spell_quality
from qdiff.inputs.files import Input, file_of
from qdiff.regression.growth import growth
from qdiff.regression.second_faults import Cell
from qdiff.results.changes import change_of, kind_of_change, route_of
from qdiff.results.model import Change, CircuitReport
from qdiff.results.scope import BaselineUse
from qdiff.results.status import FAILURES, Status
from qdiff.results.values import value_lines
from qdiff.run import Run, Select

T = TypeVar("T")
_Table = dict[str, dict[str, T]]  # by circuit and route


@dataclass(frozen=True)
class _NewFailures(Select):
    """This selects only the new failures to be explained, since reducing takes time."""

    baseline: Baseline
    keys: Mapping[str, str]
    updating: bool

    def __call__(self, name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
        before = self.baseline.statuses(self.keys[name])

        def is_new(verdict: Verdict) -> bool:
            was = before.get(route_of(verdict.backend, verdict.variant))
            return bool(verdict.novelty) or kind_of_change(was, verdict.status) == "regression"

        return [] if self.updating else list(filter(is_new, verdicts))

    @property
    def explains_all(self) -> bool:
        return not (self.updating or self.baseline.circuits)

    def revised(self, run: Run, name: str, case: Case, verdicts: list[Verdict]) -> list[Verdict]:
        """Holds each failure to its fingerprint, or completes the one that is to be stored."""
        return [
            run.engine.run(self._revised(self.keys[name], Cell(run.task(case, e.backend), e)))
            if e.has_failed
            else e
            for e in verdicts
        ]

    def _revised(self, key: str, cell: Cell) -> Plan[Verdict]:
        verdict = cell.failure
        route, now = route_of(verdict.backend, verdict.variant), fingerprint_of(verdict)
        stored = self.baseline.fingerprints.get(key, {}).get(route)
        if not are_alike(stored, now):
            verdict = replace(verdict, novelty="another way")
        if self.updating:
            culprits = None if has_figures(now) else (yield from cell.culprits())
            return replace(verdict, culprits=culprits)
        accepted = self.baseline.culprits.get(key, {}).get(route)
        if accepted is None or not are_of_one_question(stored, now):
            return verdict
        return (yield from cell.second_fault(accepted)) or verdict


class Regression:
    """A regression compares each circuit's results with a baseline, or updates the baseline."""

    def __init__(
        self,
        run: Run,
        inputs: Sequence[Input],
        path: Path | None,
        updating: bool,
        is_selection: bool,
    ) -> None:
        """Reads the baseline. With none, a failure is worse only if it is not a known issue."""
        self._run, self._path, self._updating = run, path, updating
        self._is_selection, mode = is_selection, run.options.mode
        if path and not (updating or path.exists()):
            raise UsageError(f"{path}: there is no such baseline; --update-baseline makes one")
        self._is_first = not (path and path.exists())
        self._baseline = baseline_for(path, mode) if path else Baseline(mode)
        self._stand_ins: dict[str, str] = {}
        for each in dict.fromkeys(str(b.installation) for b in run.selection.named):
            if not updating and (other := self._baseline.stand_in_for(each)):
                self._stand_ins[each] = other
                run.engine.tell(f"{path} has no results of {each}, so those of {other} stand in")
        self.unlisted = 0  # results that the baseline says nothing of
        self._new_failures = 0
        self._keys = {each.name: self._key(each) for each in inputs}
        self._results: dict[str, dict[str, Status]] = {}
        self._fingerprints: dict[str, dict[str, str]] = {}
        self._culprits: dict[str, dict[str, list[str]]] = {}
        self._values: dict[str, dict[str, str]] = {}
        self._quality: dict[str, dict[str, str]] = {}
        self.select = _NewFailures(self._baseline, self._keys, updating)

    def _key(self, given: Input) -> str:
        """Returns an input's name from the baseline's folder, wherever the command is run."""
        name = given.name
        if self._path and given.is_users:
            name = os.path.relpath(given.name, self._path.parent)
        return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())

    def has_result(self, name: str, route: str) -> bool:
        """Says whether this run can hold that input on that route to the baseline."""
        return not self._updating and self._baseline.has_result(self._keys[name], route)

    def changes(self, circuit: CircuitReport) -> Iterator[Change]:
        key = self._keys[circuit.name]
        before = self._baseline.statuses(key)
        if self._updating and not circuit.error:
            ran = {route_of(r.backend, r.variant): r for r in circuit.results if r.version}
            self._results[key] = {route: r.status for route, r in ran.items()}
            self._fingerprints[key] = {e: r.fingerprint for e, r in ran.items() if r.fingerprint}
            self._culprits[key] = {
                route: list(r.culprits) for route, r in ran.items() if r.culprits is not None
            }
        self._compare_values(key, circuit)
        yield from self._growth(key, circuit)
        known = self._run.findings.known
        for result in circuit.results:
            route = route_of(result.backend, result.variant)
            self.unlisted += route not in before and not result.variant
            change = change_of(circuit.name, route, before.get(route), result, known)
            self._new_failures += bool(change and change.kind == "regression")
            if not change or (self._updating and self._is_first):
                continue
            is_worse = change.is_worse
            if route not in before and change.findings and known.issuperset(change.findings):
                change, is_worse = replace(change, kind="unchanged"), False
            yield replace(change, is_worse=is_worse and not self._updating)

    def _growth(self, key: str, circuit: CircuitReport) -> Iterator[Change]:
        """Yields the changes in the size of a route's compiled circuit.

        Without --max-growth only the named routes count, since `--deep` has hundreds.
        """
        allowed = self._run.options.asked.max_growth
        named = set(map(str, self._run.selection.routes))
        for result in circuit.results:
            route, size = result.backend, result.quality
            if size and not result.variant and (allowed is not None or route in named):
                self._quality.setdefault(key, {})[route] = spell_quality(size)
                before = self._baseline.quality_of(key, route)
                is_new = route not in self._baseline.statuses(key) and bool(self._path)
                if allowed is not None and not (
                    self._updating or is_new or (before and before.seeds == size.seeds)
                ):
                    raise UsageError("--max-growth needs a --baseline that was made with it")
                yield from growth(
                    circuit.name, route, before, size, {} if self._updating else allowed or {}
                )

    def _compare_values(self, key: str, circuit: CircuitReport) -> None:
        """Warns of each observable's value that differs from the baseline's.

        The reference judges the SDKs, so a value that moves means another circuit.
        """
        now = self._values[key] = dict(line.split(" = ", 1) for line in value_lines(circuit))
        for name, before in self._baseline.values.get(key, {}).items():
            if now.get(name) != before and not self._updating:
                news = f"is now {now[name]}" if name in now else "was not asked for now"
                self._run.engine.tell(f"{circuit.name}: {name} was {before}, and {news}")

    def baseline_use(self, was_written: bool) -> BaselineUse | None:
        if not self._path:
            return None
        if was_written:
            return BaselineUse(str(self._path), written=True, newly_accepted=self._new_failures)
        return BaselineUse(str(self._path), self.unlisted, self._stand_ins)

    def _merged(self, names: Iterable[str], stored: _Table[T], new: _Table[T]) -> _Table[T]:
        """Returns this run's entries for these circuits, with the stored ones of other routes."""
        merged = {}
        for name in names:
            ran = self._results.get(name, {})
            kept = {route: each for route, each in stored.get(name, {}).items() if route not in ran}
            merged[name] = kept | new.get(name, {})
        return {name: each for name, each in merged.items() if each}

    def update(self) -> int:
        """Returns how many failures the baseline now accepts."""
        assert self._path
        folder, versions = self._path.parent, self._run.selection.versions
        with editing(self._path, self._baseline.mode) as baseline:
            for name in list(baseline.circuits):
                is_gone = not (name.startswith("corpus/") or (folder / file_of(name)).exists())
                if is_gone and name not in self._results:
                    del baseline.circuits[name]
            baseline.absorb(self._results, self._is_selection)
            baseline.versions |= versions
            names = baseline.circuits
            baseline.fingerprints = self._merged(names, baseline.fingerprints, self._fingerprints)
            baseline.culprits = self._merged(names, baseline.culprits, self._culprits)
            sizes = (
                (n, baseline.quality.get(n, {}) | self._quality.get(n, {}))
                for n in baseline.circuits
            )
            baseline.quality = {name: each for name, each in sizes if each}
            values = (baseline.values | self._values).items()
            baseline.values = {name: e for name, e in values if e and name in baseline.circuits}
        listed = (status for each in baseline.circuits.values() for status in each.values())
        return sum(status in FAILURES for status in listed)
