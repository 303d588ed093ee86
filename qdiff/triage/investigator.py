"""Turns one installation's failures into findings, one for each cause."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from qdiff.backends import Backend
from qdiff.ir.circuit import Gate, walk
from qdiff.oracles import Examiner, Verdict
from qdiff.oracles.verdict import worst_outcomes
from qdiff.triage import features
from qdiff.triage.blame import blame, single_pass
from qdiff.triage.failure import Retry, symptom
from qdiff.triage.finding import Finding, KnownAs
from qdiff.triage.known import KnownIssue
from qdiff.triage.reduce import reduce
from qdiff.triage.reproducer import reproduce

# How many faults, one behind another, are looked for in one circuit on one route.
_LAYERS = 4
_SHOWN_OUTCOMES = 8


@dataclass
class Lead:
    """A reduced failure, by which later ones are recognised without being reduced."""

    finding: str
    place: str  # the blamed route's steps and the symptom
    features: list[str]
    hits: int = 1


@dataclass
class Investigator:
    """With `thrifty`, a failure that looks like an earlier one is reduced only now and then."""

    examiner: Examiner
    known_issues: Sequence[KnownIssue] = ()
    thrifty: bool = False
    contrast: Backend | None = None
    findings: dict[str, Finding] = field(default_factory=dict)
    leads: list[Lead] = field(default_factory=list)

    def explain(self, failures: Iterable[Verdict], origin: str) -> list[list[Finding]]:
        """For each failure of one circuit, the findings behind it. There is at least one."""
        settled: dict[tuple[object, ...], list[str]] = {}
        explained = []
        for failure in failures:
            retry, blamed = self._blamed(failure)
            key = (blamed.subject, blamed.route, symptom(blamed))
            if key not in settled:
                settled[key] = self._peel(retry, blamed, origin)
            for name in settled[key]:
                self._count(name, failure.backend)
            explained.append(settled[key])
        return [[self.findings[name] for name in names] for names in explained]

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
            trigger = features.trigger_of(frozenset(lead.features))
            rest = features.without(blamed.subject, trigger, blamed.route, catalogue)
            behind = None if blamed.died or not rest else retry.examine(rest, blamed.route)
            if behind is None or not behind.failed:
                return list(dict.fromkeys([*names, lead.finding]))
            if not is_guess or symptom(behind) != symptom(blamed):
                names.append(lead.finding)
            retry, blamed = self._blamed(behind)
        return list(dict.fromkeys(names or [self._reduce(retry, blamed, origin).finding]))

    def _recognise(self, blamed: Verdict) -> Lead | None:
        catalogue = self.examiner.pool.catalogue(blamed.route)
        present = features.features_of(blamed.subject, blamed.route, catalogue)
        for lead in self.leads:
            if lead.place != _place(blamed):
                continue
            # An error's type, place and words say enough, whatever the circuit.
            is_telling = blamed.oracle in ("crash", "syntax")
            trigger = features.trigger_of(frozenset(lead.features))
            if is_telling or (self.thrifty and trigger in present):
                lead.hits += 1
                is_due = self.thrifty and lead.hits in (2, 4, 16, 64, 256) and not blamed.died
                return None if is_due else lead
        return None

    def _reduce(self, retry: Retry, blamed: Verdict, origin: str) -> Lead:
        small = blame(retry, reduce(retry, blamed))
        if small.route != blamed.route:
            small = blame(retry, reduce(retry, small))
        small = single_pass(retry, small)
        catalogue = self.examiner.pool.catalogue(small.route)
        present = features.features_of(small.subject, small.route, catalogue)
        finding = self._describe(small, present, origin)
        old = self.findings.get(finding.id)
        if old is None or not old.confirmed or finding.gates < old.gates:
            script, confirmed = reproduce(retry, small)
            if old is None or confirmed:
                tally = old or finding
                self.findings[finding.id] = replace(
                    finding,
                    script=script,
                    confirmed=confirmed,
                    count=tally.count,
                    routes=tally.routes,
                )
        lead = Lead(finding.id, _place(blamed), sorted(present))
        if not any(replace(other, hits=1) == lead for other in self.leads):
            self.leads.append(lead)
        return lead

    def _describe(self, small: Verdict, present: frozenset[str], origin: str) -> Finding:
        assert small.stage and small.part
        packages = self.examiner.pool.catalogue(small.route).packages
        matching = (each for each in self.known_issues if each.matches(small, present, packages))
        known = next(matching, None)
        name = known.id if known else _name(small, present)
        if small.route.release:
            name += "-" + _slug(small.route.release)[-40:]
        expected, observed = self.examiner.expected(small.subject), small.observed
        rows = []
        if expected and observed:
            circuit = small.subject.circuit
            rows = worst_outcomes(circuit, expected.probabilities, small, _SHOWN_OUTCOMES)
        return Finding(
            id=name,
            sdk=small.route.sdk,
            backend=str(small.route),
            stage=small.stage,
            part=small.part,
            status=small.status,
            oracle=small.oracle or "crash",
            message=small.message,
            versions=packages,
            known=KnownAs(known.id, known.title, known.link) if known else None,
            count=0,
            routes=(),
            origin=origin,
            qasm=small.subject.text,
            gates=sum(
                max(1, op.definition.size) if op.definition else 1
                for op in walk(small.subject.circuit.body)
                if isinstance(op, Gate)
            ),
            features=tuple(sorted(present)),
            expected={outcome: right for outcome, right, _ in rows},
            observed={outcome: seen for outcome, _, seen in rows},
        )

    def _count(self, name: str, backend: Backend) -> None:
        finding = self.findings[name]
        routes = tuple(dict.fromkeys([*finding.routes, str(backend)]))[:100]
        self.findings[name] = replace(finding, count=finding.count + 1, routes=routes)


def _place(blamed: Verdict) -> str:
    part = "" if blamed.status == "crash" or blamed.stage == "simulate" else blamed.part
    return f"{blamed.stage} {part} {symptom(blamed)}"


def _name(small: Verdict, present: frozenset[str]) -> str:
    """The same for one cause, whichever circuit and route it came by."""
    cause: tuple[object, ...] = symptom(small)
    if small.oracle not in ("crash", "syntax") or small.died:
        trigger = features.trigger_of(present)
        # A pass is a narrow enough place. One bad rule in it shows with many different gates.
        is_incidental = trigger not in features.STRUCTURES and (
            small.stage == "compile" or trigger in features.PLAIN_GATES
        )
        cause += ("" if is_incidental else trigger,)
    if small.status != "crash" and small.stage != "simulate":
        cause += (small.part,)
    digest = hashlib.blake2b(repr(cause).encode(), digest_size=4).hexdigest()
    return f"{small.route.sdk}-{small.stage}-{digest}"


def _slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9.]+", "-", text).strip("-.")
