"""Holds a run to a baseline."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from qdiff._errors import UsageError
from qdiff.compare.comparison import Comparison
from qdiff.inputs.files import Input, file_of
from qdiff.oracles import Verdict
from qdiff.regress.baseline import Baseline, baseline_for, editing
from qdiff.results.changes import change_of, kind_of_change, route_of
from qdiff.results.model import Change, CircuitReport
from qdiff.results.scope import BaselineUse
from qdiff.results.status import FAILURES, Status


@dataclass(frozen=True)
class _NewFailures:
    """Reducing takes time, so only what is new is explained."""

    baseline: Baseline
    keys: Mapping[str, str]

    def __call__(self, name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
        before = self.baseline.statuses(self.keys[name])
        return [
            each
            for each in verdicts
            if kind_of_change(before.get(route_of(each.backend, each.variant)), each.status)
            == "regression"
        ]


def _nothing(name: str, verdicts: Sequence[Verdict]) -> list[Verdict]:
    return []


class Regression:
    def __init__(
        self, comparison: Comparison, inputs: Sequence[Input], path: Path | None, updating: bool
    ) -> None:
        """With no baseline, a failure is worse only if it is not a known issue."""
        self._comparison, self._path, self._updating = comparison, path, updating
        mode = comparison.options.mode
        if path and not (updating or path.exists()):
            raise UsageError(f"{path}: there is no such baseline; --update-baseline makes one")
        self._is_first = not (path and path.exists())
        self._baseline = baseline_for(path, mode) if path else Baseline(mode)
        self._stand_ins: dict[str, str] = {}
        for each in dict.fromkeys(str(b.installation) for b in comparison.selection.named):
            if not updating and (other := self._baseline.stand_in_for(each)):
                self._stand_ins[each] = other
                comparison.engine.tell(
                    f"{path} has no results of {each}, so those of {other} stand in"
                )
        self.unlisted = 0  # results that the baseline says nothing of
        self._new_failures = 0
        self._keys = {each.name: self._key(each) for each in inputs}
        self._results: dict[str, dict[str, Status]] = {}
        self.select = _nothing if updating else _NewFailures(self._baseline, self._keys)

    def _key(self, given: Input) -> str:
        """From the baseline's folder, so that it does not matter where the command is run."""
        name = given.name
        if self._path and given.is_users:
            name = os.path.relpath(given.name, self._path.parent)
        return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())

    def changes(self, circuit: CircuitReport) -> Iterator[Change]:
        key = self._keys[circuit.name]
        before = self._baseline.statuses(key)
        if self._updating and not circuit.error:
            self._results[key] = {
                route_of(r.backend, r.variant): r.status for r in circuit.results if r.version
            }
        known = {finding.id for finding in self._comparison.ledger.findings if finding.known}
        for result in circuit.results:
            route = route_of(result.backend, result.variant)
            self.unlisted += route not in before and not result.variant
            change = change_of(circuit.name, route, before.get(route), result)
            self._new_failures += bool(change and change.kind == "regression")
            if not change or (self._updating and self._is_first):
                continue
            is_worse = change.is_worse or (change.kind, change.after) == ("lost", "unsupported")
            if route not in before and change.findings and known.issuperset(change.findings):
                change, is_worse = replace(change, kind="unchanged"), False
            yield replace(change, is_worse=is_worse and not self._updating)

    def baseline_use(self, was_written: bool) -> BaselineUse | None:
        if not self._path:
            return None
        if was_written:
            return BaselineUse(str(self._path), written=True, newly_accepted=self._new_failures)
        return BaselineUse(str(self._path), self.unlisted, self._stand_ins)

    def update(self) -> int:
        """Returns how many failures the baseline now accepts."""
        assert self._path
        folder, versions = self._path.parent, self._comparison.selection.versions
        with editing(self._path, self._baseline.mode) as baseline:
            for name in list(baseline.circuits):
                is_gone = not (name.startswith("corpus/") or (folder / file_of(name)).exists())
                if is_gone and name not in self._results:
                    del baseline.circuits[name]
            baseline.absorb(self._results)
            baseline.versions |= versions
        listed = (status for each in baseline.circuits.values() for status in each.values())
        return sum(status in FAILURES for status in listed)
