"""Turns one installation's failures into findings, one for each cause."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from qdiff.oracles import Examiner, Verdict
from qdiff.results.ledger import Ledger
from qdiff.triage import features
from qdiff.triage.blame import blame, single_pass
from qdiff.triage.failure import Retry, symptom
from qdiff.triage.known import KnownIssue
from qdiff.triage.naming import describe
from qdiff.triage.reduce import reduce
from qdiff.triage.reproducer import reproduce
from qdiff.workers import Route

# How many faults, one behind another, are looked for in one circuit on one route.
_LAYERS = 4
# An error's type, place and words say enough, whatever the circuit.
_TELLING = ("crash", "syntax")
_STALE_AFTER = 15
_TRIES_FOR_A_SCRIPT = 7


@dataclass(frozen=True)
class Lead:
    """A reduced failure, by which later ones are recognised without being reduced."""

    finding: str
    place: str  # the blamed stage and the symptom
    trigger: str
    size: int | None = None  # None if no script has shown it


@dataclass
class Investigator:
    """Given `familiarity`, a failure that looks like an earlier one is reduced only now and then.

    That holds, for each finding, about how often it has been met.
    """

    examiner: Examiner
    known_issues: Sequence[KnownIssue] = ()
    contrast: Route | None = None
    familiarity: dict[str, int] | None = None
    leads: list[Lead] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)

    def explain(self, failures: Iterable[Verdict], origin: str) -> list[list[str]]:
        """For each failure of one circuit, the ids of the findings behind it: at least one."""
        settled: dict[tuple[object, ...], list[str]] = {}
        explained = []
        for failure in failures:
            if not (names := self._stale(failure)):
                retry, blamed = self._blamed(failure)
                key = (blamed.case, blamed.route, symptom(blamed))
                if key not in settled:
                    settled[key] = self._peel(retry, blamed, origin)
                names = settled[key]
            for name in names:
                self.ledger.count(name, [str(failure.backend)])
            explained.append(names)
        return explained

    def _stale(self, failure: Verdict) -> list[str]:
        """An error that has been met many times, word for word, is worth no further run."""
        if not self.familiarity or failure.oracle not in _TELLING:
            return []
        names = (lead.finding for lead in self.leads if lead.place == _place(failure))
        return [name for name in names if self.familiarity.get(name, 0) >= _STALE_AFTER][:1]

    def _blamed(self, failure: Verdict) -> tuple[Retry, Verdict]:
        retry = Retry.of(self.examiner, failure, self.contrast)
        return retry, blame(retry, failure)

    def _peel(self, retry: Retry, blamed: Verdict, origin: str) -> list[str]:
        """Explain a failure, take its trigger away, and see whether another lies behind it."""
        catalogue = self.examiner.pool.catalogue(blamed.route)
        names: list[str] = []
        for _ in range(_LAYERS):
            lead = self._recognise(blamed)
            is_guess = lead is not None
            lead = lead or self._reduce(retry, blamed, origin)
            rest = features.without(blamed.case, lead.trigger, blamed.route, catalogue)
            behind = None if blamed.died or not rest else retry.examine(rest, blamed.route)
            if behind is None or not behind.failed:
                return list(dict.fromkeys([*names, lead.finding]))
            if not is_guess or symptom(behind) != symptom(blamed):
                names.append(lead.finding)
            retry, blamed = self._blamed(behind)
        return list(dict.fromkeys(names or [self._reduce(retry, blamed, origin).finding]))

    def _recognise(self, blamed: Verdict) -> Lead | None:
        catalogue = self.examiner.pool.catalogue(blamed.route)
        present = features.features_of(blamed.case, blamed.route, catalogue)
        alike = [lead for lead in self.leads if lead.place == _place(blamed)]
        fitting = [lead for lead in alike if lead.trigger in present]
        is_telling = blamed.oracle in _TELLING
        lead = next(iter(fitting or (alike if is_telling else ())), None)
        if lead is None or self.familiarity is None:
            return lead if is_telling else None
        # Ever more rarely, look again: it may reduce further, or be another fault after all.
        draw = self.examiner.settings.seed_for(blamed.case.circuit.digest, lead.finding)
        met = self.familiarity.get(lead.finding, 0)
        is_shown = any(each.size is not None for each in alike if each.finding == lead.finding)
        is_due = draw % (3 + 2 * met) == 0 or (met < _TRIES_FOR_A_SCRIPT and not is_shown)
        return None if is_due and not blamed.died else lead

    def _reduce(self, retry: Retry, blamed: Verdict, origin: str) -> Lead:
        small = blame(retry, reduce(retry, blamed))
        if small.route != blamed.route:
            small = blame(retry, reduce(retry, small))
        small = single_pass(retry, small)
        catalogue = self.examiner.pool.catalogue(small.route)
        present = features.features_of(small.case, small.route, catalogue)
        finding = describe(self.examiner, self.known_issues, small, present, origin)
        shown = [e.size for e in self.leads if e.finding == finding.id and e.size is not None]
        size = min(shown, default=None)
        if size is None or finding.size < size:
            script, confirmed = reproduce(retry, small)
            self.ledger.describe(replace(finding, script=script, confirmed=confirmed))
            size = finding.size if confirmed else size
        lead = Lead(finding.id, _place(blamed), features.trigger_of(present), size)
        if lead not in self.leads:
            self.leads.append(lead)
        return lead


def _place(blamed: Verdict) -> str:
    part = "" if blamed.status == "crash" or blamed.stage == "simulate" else blamed.part
    return f"{blamed.stage} {part} {symptom(blamed)}"
