"""Triage turns failures into findings: it blames, reduces, labels and scripts each cause once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from qdiff.checks import Case, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.results.finding import Finding
from qdiff.results.finding_index import FindingIndex
from qdiff.triage import features
from qdiff.triage.blame import as_lifted, blame, blame_device, built_in_twin, single_pass
from qdiff.triage.description import describe, labelled
from qdiff.triage.evidence import has_evidence
from qdiff.triage.known import BuiltInIssue, KnownIssue
from qdiff.triage.reduction import adds_disputes, reduced
from qdiff.triage.reproduction import with_reproduction
from qdiff.triage.retry import Retry
from qdiff.workers import Installation, Route

# How many faults, one behind another, are looked for in one circuit on one route.
_LAYERS = 4
_STALE_AFTER = 15
_TRIES_FOR_A_SCRIPT = 7


@dataclass(frozen=True)
class Signature:
    """A signature is a reduced failure, by which later ones are recognised without reduction."""

    finding: str
    place: str  # the blamed stage and the symptom
    trigger: str
    size: int | None = None  # None if no script has shown it


@dataclass
class Triage:
    """Triage turns one installation's failures into findings, one for each cause.

    Given `familiarity`, a failure that looks like an earlier one is reduced only now and then.
    That holds, for each finding, about how often it has been met.
    """

    engine: Engine
    options: Options
    known_issues: Sequence[KnownIssue] = ()
    contrast: Installation | None = None
    familiarity: dict[str, int] | None = None
    signatures: list[Signature] = field(default_factory=list)
    findings: FindingIndex = field(default_factory=FindingIndex)

    def explain(self, failures: Iterable[Verdict], origin: str) -> list[list[str]]:
        """Returns, for each failure of one circuit, the ids of its findings: at least one."""
        settled: dict[tuple[object, ...], list[str]] = {}
        explained = []
        for failure in failures:
            if not (names := self._stale(failure)):
                # What only fails in another way fails on the other release however it is reduced.
                contrast = None if failure.novelty == "another way" else self.contrast
                retry, blamed = self._blamed(failure, contrast)
                key = (blamed.case, blamed.route, blamed.symptom)
                if key not in settled:
                    settled[key] = self._peel(retry, blamed, origin)
                names = settled[key]
            for name in names:
                self.findings.count(name, [str(failure.backend)])
            explained.append(names)
        return explained

    def place(self, failure: Verdict) -> Verdict:
        """Returns a failure that is not worth reducing, with its stage and part."""
        blamed = blame(*Retry.of(self.engine, self.options, failure))
        return replace(failure, place=blamed.place)

    def explain_on_device(self, failure: Verdict, origin: str, is_local: bool) -> str:
        """Makes a finding of a device's failure, and returns its id.

        It is not reduced, since each try would spend shots, and a script would run remotely.
        """
        blamed = blame_device(self.engine, self.options, failure)
        versions = self.engine.catalogue(failure.route).packages
        finding = describe(blamed, self.options, versions, frozenset(), origin)
        if is_local:
            finding = with_reproduction(finding, self.engine, self.options, blamed)
        self.findings.describe(finding)
        self.findings.count(finding.id, [str(failure.route)])
        return finding.id

    def _stale(self, failure: Verdict) -> list[str]:
        """Returns the finding of an error met so often, word for word, that it needs no run."""
        if not self.familiarity or not failure.message_tells_cause:
            return []
        names = (
            signature.finding for signature in self.signatures if signature.place == _place(failure)
        )
        return [name for name in names if self.familiarity.get(name, 0) >= _STALE_AFTER][:1]

    def _blamed(self, failure: Verdict, contrast: Installation | None) -> tuple[Retry, Verdict]:
        retry, failure = Retry.of(self.engine, self.options, failure, contrast)
        return retry, blame(retry, as_lifted(retry, failure))

    def _peel(self, retry: Retry, blamed: Verdict, origin: str) -> list[str]:
        """Explains a failure, takes its trigger away, and sees whether another lies behind it."""
        catalogue = self.engine.catalogue(blamed.route)
        names: list[str] = []
        for _ in range(_LAYERS):
            signature = self._recognise(blamed)
            is_guess = signature is not None
            signature = signature or self._reduce(retry, blamed, origin)
            rest = features.without(blamed.case, signature.trigger, blamed.route, catalogue)
            if rest and catalogue.imports(blamed.route) and adds_disputes(rest, blamed.case):
                rest = None
            behind = None if blamed.died or not rest else retry.examine(rest, blamed.route)
            if behind is None or not behind.has_failed:
                return list(dict.fromkeys([*names, signature.finding]))
            if not is_guess or behind.symptom != blamed.symptom:
                names.append(signature.finding)
            retry, blamed = self._blamed(behind, retry.contrast)
        return list(dict.fromkeys(names or [self._reduce(retry, blamed, origin).finding]))

    def _recognise(self, blamed: Verdict) -> Signature | None:
        present = self._features(blamed.ran, blamed.route)
        alike = [signature for signature in self.signatures if signature.place == _place(blamed)]
        fitting = [signature for signature in alike if signature.trigger in present]
        signature = next(iter(fitting or (alike if blamed.message_tells_cause else ())), None)
        if signature is None or self.familiarity is None:
            return signature if blamed.message_tells_cause else None
        # Ever more rarely, look again: it may reduce further, or be another fault after all.
        draw = self.options.seed_for(blamed.case.circuit.digest, signature.finding)
        met = self.familiarity.get(signature.finding, 0)
        is_shown = any(each.size is not None for each in alike if each.finding == signature.finding)
        is_due = draw % (3 + 2 * met) == 0 or (met < _TRIES_FOR_A_SCRIPT and not is_shown)
        return None if is_due and not blamed.died else signature

    def _reduced(
        self, retry: Retry, blamed: Verdict, origin: str
    ) -> tuple[Verdict, Finding, KnownIssue | None]:
        small = blame(retry, reduced(retry, blamed))
        if small.route != blamed.route:
            small = blame(retry, reduced(retry, small))
        small = single_pass(retry, built_in_twin(retry, small))
        packages = self.engine.catalogue(small.route).packages
        present = self._features(small.ran, small.route)
        finding = describe(small, self.options, packages, present, origin)
        alike = (issue for issue in self.known_issues if issue.matches(finding))
        shown = (
            each for each in alike if has_evidence(each, retry, small, present, self.known_issues)
        )
        return small, finding, next(shown, None)

    def _features(self, case: Case, route: Route) -> frozenset[str]:
        return features.features_of(case, route, self.engine.catalogue(route))

    def _reduce(self, retry: Retry, blamed: Verdict, origin: str) -> Signature:
        small, finding, issue = self._reduced(retry, blamed, origin)
        if isinstance(issue, BuiltInIssue) and not small.message_tells_cause:
            has_trigger = issue.is_triggered_by
            # Reduction may itself have brought in the trigger, and so left another fault behind.
            if not has_trigger(self._features(blamed.ran, blamed.route)):
                apart = replace(retry, avoids=lambda *both: has_trigger(self._features(*both)))
                small, finding, issue = self._reduced(apart, blamed, origin)
        finding = labelled(finding, issue, small.route.release)
        shown = [e.size for e in self.signatures if e.finding == finding.id and e.size is not None]
        size = min(shown, default=None)
        if size is None or finding.size < size:
            finding = with_reproduction(finding, self.engine, retry.options, small)
            self.findings.describe(finding)
            size = finding.size if finding.confirmed else size
        signature = Signature(
            finding.id, _place(blamed), features.trigger_of(frozenset(finding.features)), size
        )
        if signature not in self.signatures:
            self.signatures.append(signature)
        return signature


def _place(blamed: Verdict) -> str:
    stage, part, _ = blamed.place
    is_shared = blamed.status == "crash" or stage == "simulate"
    return f"{stage} {'' if is_shared else part} {blamed.symptom}"
