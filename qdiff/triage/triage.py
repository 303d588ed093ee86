"""Triage turns failures into findings: it blames, reduces, labels and scripts each cause once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from qdiff.checks import Case, Verdict
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.results.finding import Finding
from qdiff.results.finding_index import FindingIndex
from qdiff.results.status import Untested
from qdiff.triage import features
from qdiff.triage.blame import (
    as_lifted,
    as_received,
    before_last_step,
    blame,
    blame_device,
    built_in_twin,
    by_state_vectors,
    in_the_sdks_exporter,
    miswritten,
    single_pass,
)
from qdiff.triage.causes import Cause
from qdiff.triage.description import describe, id_on, labelled
from qdiff.triage.evidence import Evidence
from qdiff.triage.known import KnownIssue, UsersIssue
from qdiff.triage.reduction import adds_disputes, reduced
from qdiff.triage.reproduction import with_reproduction
from qdiff.triage.retry import Retry
from qdiff.workers import Installation, Route
from qdiff_adapters.conversion_messages import CONVERT
from qdiff_adapters.protocol import USER_PASS

# How many faults, one behind another, are looked for in one circuit on one route.
_NEW_LAYERS = 4
_LAYERS = 24  # while all are known, so that the run would pass
_STALE_AFTER = 15
_TRIES_FOR_A_SCRIPT = 7
_WAYS_TO_A_PLAINER_FAILURE = by_state_vectors, before_last_step, in_the_sdks_exporter


@dataclass(frozen=True)
class Signature:
    """A signature is a reduced failure, by which later ones are recognised without reduction."""

    finding: str
    place: str  # the blamed stage and the symptom
    trigger: str
    size: int | None = None  # None if no script has shown it
    miswritten: tuple[str, ...] = ()  # the gates of a wrong export, one of which is at fault


class _Layer(NamedTuple):
    """A layer is one fault of a circuit. Another may lie behind it."""

    finding: str
    feature: str  # that most likely sets it off
    is_guess: bool  # it holds only if the rest does not fail in the same way
    cause: Cause | None = None
    left: Verdict | None = None  # on the circuit without the trigger, if that has been run


@dataclass
class Triage:
    """Triage turns one installation's failures into findings, one for each cause.

    A failure that goes away with an earlier finding's trigger is a repeat, and is not reduced.
    `familiarity` holds about how often a campaign has met each finding: it reduces some repeats.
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

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.engine, [e for e in self.known_issues if isinstance(e, Cause)])

    def _causes_by_id(self, route: Route) -> dict[str, Cause]:
        return {id_on(route.release, each.id): each for each in self._evidence.causes}

    def _stale(self, failure: Verdict) -> list[str]:
        """Returns the finding of an error met so often, word for word, that it needs no run."""
        if not self.familiarity or not failure.message_tells_cause:
            return []
        causes = self._causes_by_id(failure.route)
        names = (each.finding for each in self.signatures if each.place == _place(failure))
        return [
            name
            for name in names
            if self.familiarity.get(name, 0) >= _STALE_AFTER
            if name not in causes or causes[name].message_in(failure)
        ][:1]

    def _blamed(self, failure: Verdict, contrast: Installation | None) -> tuple[Retry, Verdict]:
        retry, failure = Retry.of(self.engine, self.options, failure, contrast)
        return retry, blame(retry, as_lifted(retry, failure))

    def _peel(self, retry: Retry, blamed: Verdict, origin: str) -> list[str]:
        """Explains a failure, takes its trigger away, and sees whether another lies behind it."""
        names, pending, new = list[str](), [(retry, blamed)], 0
        for depth in range(_LAYERS):
            retry, blamed = pending.pop()
            layer = self._known_again(retry, blamed) or self._new_again(blamed)
            layer = layer or self._reduce(retry, blamed, origin)
            behind = self._behind(retry, blamed, layer, is_first=not depth)
            if not layer.is_guess or all(each.symptom != blamed.symptom for each in behind):
                names.append(layer.finding)
            pending += [self._blamed(each, retry.contrast) for each in behind]
            if not layer.cause:
                new += 1
            if not pending or new == _NEW_LAYERS:
                break
        names += [self._reduce(*each, origin).finding for each in pending[-1:]]
        return list(dict.fromkeys(names))

    def _behind(
        self, retry: Retry, blamed: Verdict, layer: _Layer, is_first: bool
    ) -> list[Verdict]:
        """Returns the failures of what is left once the layer is taken away."""

        def failures(rest: tuple[Case, Route] | None) -> list[Verdict]:
            verdict = retry.examine(*rest) if rest else None
            return [verdict] if verdict and verdict.has_failed else []

        if layer.cause and layer.cause.needs_no_gate(blamed):
            return []
        rest = None if layer.left else self._rest(blamed, layer.feature, layer.cause)
        left = retry.examine(*rest) if rest else layer.left
        behind = [left] if left and left.has_failed else []
        if not layer.cause:
            return behind
        # A Clifford simulator refuses the rotations that stand in for the trigger.
        if left and left.ending is Untested.REFUSED and blamed.place.stage == "simulate":
            route = blamed.route
            bare = layer.cause.trigger.deleted(blamed.case, route, self.engine.catalogue(route))
            behind = failures((bare, route) if bare else None)
        # An error where the whole gave a result comes of the gates that qdiff has put in.
        if behind and behind[0].message_tells_cause and not blamed.message_tells_cause:
            behind = failures(self._rest(blamed, layer.feature))
        if is_first and features.SPELLING in self._features(blamed):
            behind += failures(self._rest(blamed, features.SPELLING))  # which deletes no gate
        return behind

    def _known_again(self, retry: Retry, blamed: Verdict) -> _Layer | None:
        """Returns the layer of a known cause that has been met, if the evidence is there."""
        causes = self._causes_by_id(blamed.route)
        if blamed.case.original_for(blamed.route) or blamed.place.part == USER_PASS:
            return None
        suspects = self._evidence.suspects(blamed)
        for signature in self.signatures:
            cause = causes.get(signature.finding)
            if not (cause and cause in suspects and signature.place == _place(blamed)):
                continue
            # A campaign can afford to be wrong now and then: it meets each fault many times.
            is_stale = (self.familiarity or {}).get(signature.finding, 0) >= _STALE_AFTER
            if not (is_stale or self._evidence.is_plain_without_reduction(cause, blamed)):
                continue
            rest = self._rest(blamed, signature.trigger, cause)
            if not (rest and self._evidence.shows(cause, retry, blamed, is_reduced=False)):
                continue
            if cause.is_told_by(blamed):
                return _Layer(signature.finding, signature.trigger, False, cause)
            # A failure has not gone away if the rest is past a limit, or cannot be judged.
            if (left := retry.examine(*rest)) and (left.is_judged or left.status == "unsupported"):
                return _Layer(signature.finding, signature.trigger, True, cause, left)
        return None

    def _new_again(self, blamed: Verdict) -> _Layer | None:
        """Returns the layer of an earlier finding of no built-in issue, if this looks like it."""
        causes, present = self._causes_by_id(blamed.route), self._features(blamed)
        alike = [
            e for e in self.signatures if e.place == _place(blamed) and e.finding not in causes
        ]
        fitting = [signature for signature in alike if signature.trigger in present]
        signature = next(iter(fitting or (alike if blamed.message_tells_cause else ())), None)
        if signature is None or self._is_due(signature, blamed):
            return None
        return _Layer(signature.finding, signature.trigger, is_guess=True)

    def _is_due(self, signature: Signature, blamed: Verdict) -> bool:
        """Says whether to reduce a repeat all the same: it may be smaller, or another fault."""
        if blamed.died:
            return False
        if self.familiarity is None:
            is_plain = blamed.message_tells_cause and signature.trigger in self._features(blamed)
            return signature.finding in self.findings.known and not is_plain  # a user's issue
        draw = self.options.seed_for(blamed.case.circuit.digest, signature.finding)
        met = self.familiarity.get(signature.finding, 0)
        is_shown = self._smallest_shown(signature.finding) is not None
        return draw % (3 + 2 * met) == 0 or (met < _TRIES_FOR_A_SCRIPT and not is_shown)

    def _rest(
        self, blamed: Verdict, feature: str, cause: Cause | None = None
    ) -> tuple[Case, Route] | None:
        """Returns the case and route without the cause's trigger, or else without the feature."""
        case, route, catalogue = blamed.case, blamed.route, self.engine.catalogue(blamed.route)
        if blamed.died and not cause:  # each try could cost a worker
            return None
        if cause and cause.trigger.is_in(case, route, catalogue):
            taken = cause.trigger.taken_out(case, route, catalogue)
        else:
            taken = None
        rest = taken.case if taken else features.without(case, feature, route, catalogue)
        if rest is None or (catalogue.imports(route) and adds_disputes(rest, case)):
            return None
        return rest, taken.route if taken else route

    def _smallest(self, retry: Retry, blamed: Verdict) -> Verdict:
        triggers = [each.trigger for each in self.known_issues if each.could_explain(blamed)]
        small = blame(retry, reduced(retry, blamed, triggers))
        if small.route != blamed.route:
            small = blame(retry, reduced(retry, small, triggers))
        return single_pass(retry, built_in_twin(retry, small))

    def _issue_of(self, retry: Retry, small: Verdict, finding: Finding) -> KnownIssue | None:
        own = (e for e in self.known_issues if isinstance(e, UsersIssue) and e.matches(finding))
        suspects = self._evidence.suspects(small)
        shown = (e for e in suspects if self._evidence.shows(e, retry, small, is_reduced=True))
        return next(own, None) or next(shown, None)

    def _described(
        self, retry: Retry, small: Verdict, origin: str
    ) -> tuple[Finding, KnownIssue | None]:
        packages = self.engine.catalogue(small.route).packages
        present = self._features(small)
        finding = describe(small, self.options, packages, present, origin)
        issue = self._issue_of(retry, small, finding)
        return labelled(finding, issue, small.route.release), issue

    def _reduce(self, retry: Retry, blamed: Verdict, origin: str) -> _Layer:
        small, issue = blamed, None
        is_small = not self.options.effort.scripts_known and self._evidence.is_of_a_witness(blamed)
        if is_small or any(e.needs_no_gate(blamed) for e in self._evidence.suspects(blamed)):
            finding, issue = self._described(retry, small, origin)
        if not issue:
            small = self._smallest(retry, blamed)
            nearer = (each(retry, small) for each in _WAYS_TO_A_PLAINER_FAILURE)
            if plainer := next(filter(None, nearer), None):
                retry, small = plainer[0], self._smallest(*plainer)
            finding, issue = self._described(retry, small, origin)
        feature = features.trigger_of(frozenset(finding.features))
        if not issue and (alone := as_received(retry, small) or _in_stand_in(retry, small)):
            small = self._smallest(retry, blame(retry, alone))
            finding, issue = self._described(retry, small, origin)
        cause = issue if isinstance(issue, Cause) else None
        gates = frozenset() if issue else miswritten(retry, small)
        if twin := next((e for e in self.signatures if gates.intersection(e.miswritten)), None):
            finding, gates = replace(finding, id=twin.finding), gates.intersection(twin.miswritten)
        size = self._smallest_shown(finding.id)
        is_met = any(each.finding == finding.id for each in self.signatures)
        is_best = size is None or finding.size < size
        if is_best and not (cause and is_met):
            if self.options.effort.scripts_known or not cause:
                finding = with_reproduction(finding, self.engine, retry.options, small)
            self.findings.describe(finding)
            size = finding.size if finding.confirmed else size
        signature = Signature(finding.id, _place(blamed), feature, size, tuple(sorted(gates)))
        if signature not in self.signatures:
            self.signatures.append(signature)
        return _Layer(finding.id, feature, is_guess=False, cause=cause)

    def _smallest_shown(self, name: str) -> int | None:
        """Returns the size of the finding's smallest form that a script has shown."""
        sizes = (each.size for each in self.signatures if each.finding == name)
        return min((size for size in sizes if size is not None), default=None)

    def _features(self, failure: Verdict) -> frozenset[str]:
        return features.features_of(
            failure.ran, failure.route, self.engine.catalogue(failure.route)
        )


def _in_stand_in(retry: Retry, small: Verdict) -> Verdict | None:
    """Returns the simulator's own failure on a pass's output, if that holds channels.

    Blame cannot clear the pass then, since no second simulator gives exact results.
    """
    if not (small.case.has_channels and small.place.stage == "compile"):
        return None
    return as_received(retry, small.at("simulate", ""))


def _place(blamed: Verdict) -> str:
    stage, part, _ = blamed.place
    is_shared = blamed.status == "crash" or stage == "simulate" or blamed.is_of_any_step
    is_shared &= stage != CONVERT  # hops share no code
    return f"{stage} {'' if is_shared else part} {blamed.symptom}"
