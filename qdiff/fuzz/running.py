"""Runs planned cases. This is all that a remote worker does for a campaign."""

from __future__ import annotations

import math
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from qdiff import qasm, reference
from qdiff.compare.estimates import estimation_tasks, examine_estimators, with_made_up_observables
from qdiff.compare.route_relations import vary_route
from qdiff.compare.variants import of_variant
from qdiff.config.options import DENSE_QUBITS, Options
from qdiff.engine import Engine, Task
from qdiff.engine.selection import deep_routes
from qdiff.fuzz.cases import MadeCase, Technique, choose_routes, make_case
from qdiff.fuzz.lane import CasePlan, CaseResult, coverage_mask
from qdiff.fuzz.steering import dense_circuit, watched_steps
from qdiff.oracles import Case, Verdict
from qdiff.results.scope import StepUse
from qdiff.results.status import INTERRUPTED, SUCCESSES
from qdiff.triage.features import WIDE_QUBITS, written_features
from qdiff.triage.known import KnownIssue
from qdiff.triage.triage import Triage
from qdiff.workers import Installation, Route
from qdiff.workers.pool import PoolClosed
from qdiff.workers.user_pass import title_of, user_passes
from qdiff_adapters.protocol import USER_PASS

_SEED_OPERATIONS = 60  # a seed that is larger makes slow cases
_STEERED_SHARE = 0.7
_OBSERVED_SHARE = 0.3
_ESTIMATORS_A_CASE = 4


@dataclass(frozen=True)
class LaneSetup:
    """All that is the same for every case of a lane."""

    options: Options
    routes: Sequence[Route]  # as named; `options.deep` adds the installation's own
    peers: Sequence[Installation]
    known_issues: Sequence[KnownIssue]
    techniques: Sequence[Technique]
    shard: tuple[int, int]
    # Another release: only what fails here and passes there is then a finding.
    contrast: Installation | None = None


def run_cases(setup: LaneSetup, plans: Sequence[CasePlan], engine: Engine) -> list[CaseResult]:
    began, executions = time.monotonic(), engine.sender.executions_of_this_thread
    runs = [_CaseRun(engine, setup, plan) for plan in plans]
    ready = [run for run in runs if run.guarded(run.plan_tasks)]
    try:
        verdicts = iter(engine.examine_all(task for run in ready for task in run.tasks))
        for run in ready:
            run.verdicts = [next(verdicts) for _ in run.tasks]
    except PoolClosed:
        raise
    except Exception:  # each case then runs alone, and the guilty one meets it again
        executions = engine.sender.executions_of_this_thread
    for run in ready:
        run.guarded(run.judge)
    runs[0].result.executions = engine.sender.executions_of_this_thread - executions
    runs[0].result.seconds = time.monotonic() - began
    return [run.result for run in runs]


class _CaseRun:
    def __init__(self, engine: Engine, setup: LaneSetup, plan: CasePlan) -> None:
        self._engine, self._setup, self._plan, self._options = engine, setup, plan, setup.options
        self._catalogue = engine.catalogue(setup.routes[0])
        self._rng = Random(f"{setup.options.seed} {setup.shard} {plan.number}")
        self._made: MadeCase
        self._routes: list[tuple[Route, Options]] = []
        self.tasks: list[Task] = []  # those that are known before anything has run
        self.verdicts: list[Verdict] = []  # of those
        self.result = CaseResult()

    def guarded(self, work: Callable[[], None]) -> bool:
        try:
            work()
        except (reference.EndlessLoop, qasm.QasmLimitError, qasm.NotExpressibleError):
            self.result.statuses["inconclusive"] = 1  # a derived circuit that is of no use
        except PoolClosed:
            raise
        except Exception:  # an hour's campaign must not end with one case
            where = f"{self._catalogue.installation}, case {self._plan.number + 1}"
            self.result.fault = f"{where}:\n{traceback.format_exc()}"
        else:
            return True
        return False

    def plan_tasks(self) -> None:
        setup, options, parent = self._setup, self._options, self._plan.parent
        if self._plan.as_given and parent:
            made = MadeCase(Case.of_text(parent), "a seed file")
        elif self._is_steered():
            needs = next((each for route in setup.routes for each in user_passes(route)), None)
            changed = Case.of_text(parent).written if parent else None
            made = MadeCase(Case.of(dense_circuit(self._rng, changed, needs)), "made for the pass")
        else:
            made = make_case(
                self._engine,
                options,
                self._rng,
                setup.techniques,
                parent,
                setup.peers,
                self._catalogue,
            )
        self._made = made
        if not options.deep:  # under which each verdict bears on what is drawn next
            self._routes = [(route, self._with_shots_or_not()) for route in setup.routes]
            self.tasks = [Task(part, *each) for each in self._routes for part in made.circuits]

    def _is_steered(self) -> bool:
        """A pipeline changes nearly every circuit, and needs no help."""
        setup, catalogue = self._setup, self._catalogue
        names = [name for route in setup.routes for name in watched_steps(route, catalogue)]
        if "generation" not in setup.techniques or all(catalogue.steps[e].splits for e in names):
            return False
        is_choosy = any(each.takes for route in setup.routes for each in user_passes(route))
        return is_choosy or self._rng.random() < _STEERED_SHARE

    def _step_uses(self, route: Route, verdict: Verdict) -> Iterator[StepUse]:
        has_run = verdict.status in SUCCESSES or verdict.failed
        is_mistake = verdict.part == USER_PASS and verdict.message.startswith(INTERRUPTED)
        for name in dict.fromkeys(watched_steps(route, self._catalogue)):
            changed = has_run and name in verdict.changed_by
            mistake = verdict.message if is_mistake and name == USER_PASS else ""
            counts, has_failed = (
                (int(has_run), int(changed)),
                verdict.failed and verdict.part == name,
            )
            yield StepUse(str(route), title_of(name, route), *counts, mistake, has_failed)

    def judge(self) -> None:
        result, setup, plan, case = self.result, self._setup, self._plan, self._made.case
        imports = self._options.deep or any(map(self._catalogue.imports, setup.routes))
        features = written_features(case, with_text=bool(imports))
        failures, statuses = [], Counter[str]()
        for route, verdict in self._deeply() if self._options.deep else self._as_planned():
            statuses[verdict.status] += 1
            result.steps += self._step_uses(route, verdict) if route in setup.routes else ()
            if verdict.failed:
                result.failed_routes.append(str(route))
                failures += [verdict] if self._is_ours_alone(verdict) else []
            elif verdict.status == "agree":
                result.coverage[str(route)] = coverage_mask([*features, _closeness(verdict)])
        result.statuses = dict(statuses)
        if case.circuit.num_qubits < WIDE_QUBITS and case.circuit.size <= _SEED_OPERATIONS:
            result.seed = case.text
        triage = Triage(self._engine, self._options, setup.known_issues, setup.contrast)
        triage.familiarity, triage.signatures = dict(plan.familiarity), list(plan.signatures)
        triage.explain(failures, f"case {plan.number + 1}: {self._made.origin}")
        result.ledger, result.signatures = triage.ledger, triage.signatures[len(plan.signatures) :]

    def _as_planned(self) -> Iterator[tuple[Route, Verdict]]:
        verdicts = iter(self.verdicts or self._engine.examine_all(self.tasks))
        for route, options in self._routes:
            yield (
                route,
                self._verdict(route, options, [next(verdicts) for _ in self._made.circuits]),
            )

    def _deeply(self) -> Iterator[tuple[Route, Verdict]]:
        """Each with the route of the catalogue that it came from."""
        rng, case, as_given = self._rng, self._made.case, self._plan.as_given
        every = deep_routes(self._catalogue, case, self._options)
        routes = list(dict.fromkeys([*self._setup.routes, *every]))
        if not as_given:
            routes = choose_routes(routes, self._catalogue, case, self._plan.familiarity, rng)
        is_small = case.circuit.num_qubits < WIDE_QUBITS
        may_vary = is_small and not as_given and "relations" in self._setup.techniques
        for route in routes:
            varied = route
            if may_vary and rng.random() < 0.1:
                varied = vary_route(route, self._catalogue, rng)
            verdict = self._verdict(varied, self._with_shots_or_not())
            if (
                verdict.status == "agree"
                and not (varied.steps or verdict.method)
                and rng.random() < (1 if case.native or case.library_operations else 0.04)
            ):
                verdict = self._engine.examine_laws(case, varied, self._options) or verdict
            yield route, verdict
        if as_given or rng.random() < _OBSERVED_SHARE:
            yield from self._with_observables()

    def _with_observables(self) -> Iterator[tuple[Route, Verdict]]:
        engine, options = self._engine, self._options
        case = with_made_up_observables(self._made.case, options)
        tasks = estimation_tasks(engine, options, case, self._catalogue.observing_routes)
        if not self._plan.as_given:
            tasks = self._rng.sample(tasks, min(len(tasks), _ESTIMATORS_A_CASE))
        return ((each.backend, each) for each in examine_estimators(engine, tasks))

    def _with_shots_or_not(self) -> Options:
        """Shots cost more than they find, so most runs go without."""
        is_small = self._made.case.circuit.num_qubits < WIDE_QUBITS
        wants_shots = self._plan.as_given or (is_small and self._rng.random() < 0.15)
        wants_shots |= self._made.case.circuit.num_qubits > DENSE_QUBITS  # or few could be judged
        is_as_asked = wants_shots or self._options.mode != "both"
        return self._options if is_as_asked else self._options.using(mode="exact")

    def _verdict(self, route: Route, options: Options, of_parts: Sequence[Verdict] = ()) -> Verdict:
        engine, made = self._engine, self._made
        of_parts = of_parts or [engine.examine(part, route, options) for part in made.circuits]
        verdict = of_parts[0]
        if made.variant:
            verdict = of_variant(engine, options, made.case, made.variant, of_parts)
        has_only_shots = verdict.status == "unsupported" and verdict.stage == "simulate"
        if has_only_shots and (self._options.mode, options.mode) == ("both", "exact"):
            return self._verdict(route, options.using(mode="sampled"))
        return verdict

    def _is_ours_alone(self, failure: Verdict) -> bool:
        if not self._setup.contrast:
            return True
        twin = replace(failure.route, release=self._setup.contrast.release)
        asked = failure.asked if failure.asked and failure.asked.places_faults else None
        case = failure.case if asked else failure.ran
        return self._engine.examine(case, twin, self._options, asked).status in SUCCESSES


def _closeness(verdict: Verdict) -> str:
    """How near an agreement came to its tolerance. A circuit that gets nearer is worth keeping."""
    share = max(verdict.distance or 0, verdict.state_distance or 0) / (verdict.tolerance or 1)
    return f"within 1e{math.ceil(math.log10(max(share, 1e-4)))}"
