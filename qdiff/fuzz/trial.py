"""Runs planned cases. This is all that a remote worker does for a campaign."""

from __future__ import annotations

import itertools
import math
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from qdiff import qasm, reference
from qdiff.compare.route_relations import vary_route
from qdiff.compare.variants import examine_variant
from qdiff.fuzz.cases import FuzzCase, Source, choose_routes, make_case
from qdiff.fuzz.lane import Harvest, Plan, coverage_mask
from qdiff.oracles import Case, Examiner, Settings, Verdict
from qdiff.oracles.ahead import ask_ahead
from qdiff.results.status import SUCCESSES
from qdiff.triage import Investigator, KnownIssue
from qdiff.triage.features import WIDE_QUBITS, written_features
from qdiff.workers import Pool, Route
from qdiff.workers.pool import PoolClosed

_SEED_OPERATIONS = 60  # a seed that is larger makes slow cases


@dataclass(frozen=True)
class Brief:
    """All that is the same for every case of a lane."""

    settings: Settings
    routes: Sequence[Route]  # as named; `settings.deep` adds the installation's own
    peers: Sequence[Route]
    known_issues: Sequence[KnownIssue]
    sources: Sequence[Source]
    shard: tuple[int, int]
    # Another release: only what fails here and passes there is then a finding.
    contrast: Route | None = None


def try_cases(pool: Pool, brief: Brief, plans: Sequence[tuple[Plan, bool]]) -> list[Harvest]:
    """With each plan comes whether its parent is to be run just as it is."""
    trials = [_Trial(pool, brief, *plan) for plan in plans]
    if len(trials) > 1 and not brief.settings.deep:
        began = time.monotonic()
        subjects = [subject for trial in trials for subject in trial.subjects()]
        examiner = Examiner(pool, brief.settings)
        if brief.settings.mode == "both":  # few cases will take shots
            examiner = examiner.using(mode="exact")
        ask_ahead(examiner, itertools.product(subjects, brief.routes))
        trials[0].harvest.seconds = time.monotonic() - began
    return [trial.run() for trial in trials]


class _Trial:
    def __init__(self, pool: Pool, brief: Brief, plan: Plan, as_given: bool) -> None:
        self._brief, self._plan, self._as_given = brief, plan, as_given
        self._examiner = Examiner(pool, brief.settings)
        self._installation = brief.routes[0].installation
        self._catalogue = pool.catalogue(self._installation)
        self._rng = Random(f"{brief.settings.seed} {brief.shard} {plan.number}")
        self.harvest = Harvest()
        self._made: FuzzCase | None = None

    def subjects(self) -> list[Case]:
        """What `run` will examine. If making the case fails, that is for `run` to meet."""
        start = self._rng.getstate()
        try:
            self._made = self._case()
            subjects = self._made.parts or [self._made.subject]
            for subject in subjects:
                self._examiner.expected(subject)
        except Exception:
            self._made = None
            self._rng.setstate(start)
            return []
        return list(subjects)

    def run(self) -> Harvest:
        began, pool = time.monotonic(), self._examiner.pool
        executions = pool.executions_of_this_thread
        try:
            self._try(self._made or self._case())
        except (reference.EndlessLoop, qasm.QasmLimitError, qasm.NotExpressibleError):
            self.harvest.statuses["inconclusive"] = 1  # a derived circuit that is of no use
        except PoolClosed:
            raise
        except Exception:  # an hour's hunt must not end with one case
            self.harvest.fault = f"{self._installation}, case {self._plan.number + 1}"
            self.harvest.fault += f":\n{traceback.format_exc()}"
        self.harvest.executions = pool.executions_of_this_thread - executions
        self.harvest.seconds += time.monotonic() - began
        return self.harvest

    def _case(self) -> FuzzCase:
        brief, parent = self._brief, self._plan.parent
        if self._as_given and parent:
            return FuzzCase(Case.of_text(parent), "a seed file")
        return make_case(self._examiner, self._rng, brief.sources, parent, brief.peers)

    def _try(self, case: FuzzCase) -> None:
        harvest, subject = self.harvest, case.subject
        imports = self._brief.settings.deep or any(map(self._catalogue.imports, self._brief.routes))
        features = written_features(subject, with_text=imports)
        failures, statuses = [], Counter[str]()
        for route, verdict in self._verdicts(case):
            statuses[verdict.status] += 1
            if verdict.failed:
                harvest.failed_routes.append(str(route))
                failures += [verdict] if self._is_ours_alone(verdict) else []
            elif verdict.status == "agree":
                harvest.coverage[str(route)] = coverage_mask([*features, _closeness(verdict)])
        harvest.statuses = dict(statuses)
        circuit = subject.circuit
        if circuit.num_qubits < WIDE_QUBITS and circuit.size <= _SEED_OPERATIONS:
            harvest.seed = subject.text
        leads = list(self._plan.leads)
        brief, familiarity = self._brief, dict(self._plan.familiarity)
        investigator = Investigator(
            self._examiner, brief.known_issues, brief.contrast, familiarity, leads, harvest.ledger
        )
        investigator.explain(failures, f"case {self._plan.number + 1}: {case.origin}")
        harvest.leads = leads[len(self._plan.leads) :]

    def _verdicts(self, case: FuzzCase) -> Iterator[tuple[Route, Verdict]]:
        """Each with the route of the catalogue that it came from."""
        rng, examiner, deep = self._rng, self._examiner, self._brief.settings.deep
        routes = list(self._brief.routes)
        if deep:
            routes = list(dict.fromkeys(routes + examiner.deep(case.subject, self._installation)))
            if not self._as_given:
                familiarity = self._plan.familiarity
                routes = choose_routes(routes, self._catalogue, case.subject, familiarity, rng)
        is_small = case.subject.circuit.num_qubits < WIDE_QUBITS
        may_vary = deep and is_small and not self._as_given and "relations" in self._brief.sources
        for route in routes:
            varied = route
            if may_vary and rng.random() < 0.1:
                varied = vary_route(route, self._catalogue, rng)
            # Shots cost more than they find, so most runs go without.
            wants_shots = self._as_given or (is_small and rng.random() < 0.15)
            verdict = self._examine(case, varied, wants_shots)
            if deep and verdict.status == "agree" and not varied.steps and rng.random() < 0.04:
                verdict = examiner.judge_laws(case.subject, varied) or verdict
            yield route, verdict

    def _examine(self, case: FuzzCase, route: Route, shots: bool) -> Verdict:
        def examine(examiner: Examiner) -> Verdict:
            if case.variant:
                return examine_variant(examiner, case.subject, case.variant, case.parts, route)
            return examiner.examine(case.subject, route)

        if shots or self._examiner.settings.mode != "both":
            return examine(self._examiner)
        verdict = examine(self._examiner.using(mode="exact"))
        has_only_shots = verdict.status == "unsupported" and verdict.stage == "simulate"
        return examine(self._examiner.using(mode="sampled")) if has_only_shots else verdict

    def _is_ours_alone(self, failure: Verdict) -> bool:
        if not self._brief.contrast:
            return True
        twin = replace(failure.route, release=self._brief.contrast.release)
        return self._examiner.examine(failure.subject, twin).status in SUCCESSES


def _closeness(verdict: Verdict) -> str:
    """How near an agreement came to its tolerance. A circuit that gets nearer is worth keeping."""
    share = max(verdict.distance or 0, verdict.state_distance or 0) / (verdict.tolerance or 1)
    return f"within 1e{math.ceil(math.log10(max(share, 1e-4)))}"
