"""This module runs a campaign's planned cases, which is all that a remote worker does for it."""

from __future__ import annotations

import copy
import math
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from qdiff import qasm, reference
from qdiff.campaign.cases import MadeCase, Technique, case_of_lead, make_case
from qdiff.campaign.choices import DrawnChoices, Focus
from qdiff.campaign.lane import CasePlan, CaseResult, coverage_mask
from qdiff.campaign.other_release import fixes_and_losses, lost_class
from qdiff.campaign.pass_circuits import dense_circuit, watched_steps
from qdiff.checks import Case, Plan, Verdict, together
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.inputs.files import Input
from qdiff.load.stated_routes import routes_stated_in
from qdiff.plan import examine, plan_case
from qdiff.plan.estimates import unjudged_values
from qdiff.plan.route import LAWS
from qdiff.results.model import Change, Result
from qdiff.results.scope import StepUse
from qdiff.results.status import RUN_TROUBLES, Failed, Untested
from qdiff.triage.features import WIDE_QUBITS, written_features
from qdiff.triage.known import KnownIssue
from qdiff.triage.triage import Triage
from qdiff.workers import Installation, Route, SpecError
from qdiff.workers.pool import PoolClosed
from qdiff.workers.user_pass import title_of, user_passes
from qdiff_adapters.protocol import USER_PASS

_SEED_OPERATIONS = 60  # a seed that is larger makes slow cases
_STEERED_SHARE = 0.7
_SHARE_ON_BOTH = 0.25  # of the cases that run a watched statement
_FOR_THE_PASS = "made for the pass"


@dataclass(frozen=True)
class LaneSetup:
    """This is all that is the same for every case of a lane."""

    options: Options
    routes: Sequence[Route]  # as named; `options.deep` adds the installation's own
    peers: Sequence[Installation]
    known_issues: Sequence[KnownIssue]
    techniques: Sequence[Technique]
    shard: tuple[int, int]
    # Another release: only what fails here and passes there is then a finding.
    contrast: Installation | None = None


def run_cases(setup: LaneSetup, plans: Sequence[CasePlan], engine: Engine) -> list[CaseResult]:
    """Returns what came of each case. The first result bears the cost of them all."""
    began, executions = time.monotonic(), engine.sender.executions_of_this_thread
    # Under --deep a case is many checks, which share what the worker keeps from the one before.
    is_apart = setup.options.deep or plans[0].lead
    groups = [[plan] for plan in plans] if is_apart else [plans]
    results = [result for group in groups for result in _run_together(engine, setup, group)]
    results[0].executions = engine.sender.executions_of_this_thread - executions
    results[0].seconds = time.monotonic() - began
    return results


def _run_together(engine: Engine, setup: LaneSetup, plans: Sequence[CasePlan]) -> list[CaseResult]:
    try:
        return engine.run(together(_CaseRun(engine, setup, plan).checked() for plan in plans))
    except PoolClosed:
        raise
    except Exception as error:  # an hour's campaign must not end with one case
        if len(plans) > 1:  # each then runs alone, and the guilty one meets it again
            return [result for plan in plans for result in _run_together(engine, setup, [plan])]
        result = CaseResult()
        if isinstance(
            error, reference.EndlessLoop | qasm.QasmLimitError | qasm.NotExpressibleError
        ):
            result.statuses["inconclusive"] = 1  # a derived circuit that is of no use
            result.totals.count(Result.of("", Untested.INVALID_CASE))
        else:
            where = f"{setup.routes[0].installation}, case {plans[0].number + 1}"
            result.totals.count(Result.of("", Untested.HOST_FAULT))
            result.fault = f"{where}:\n{traceback.format_exc()}"
        return [result]


class _CaseRun:
    """This is one case, from its making to its findings."""

    def __init__(self, engine: Engine, setup: LaneSetup, plan: CasePlan) -> None:
        self._engine, self._setup, self._plan, self._options = engine, setup, plan, setup.options
        self._catalogue = engine.catalogue(setup.routes[0])
        self._rng = Random(f"{setup.options.seed} {setup.shard} {plan.number}")
        self._changes: list[Change] = []

    def checked(self) -> Plan[CaseResult]:
        """Makes the case, plans its checks, and explains its failures."""
        setup, lead, sender = self._setup, self._plan.lead, self._engine.sender
        sender.take_traces()
        made = self._made()
        same_draws = copy.copy(self._rng) if lead else self._rng
        verdicts = yield from self._verdicts(made, self._catalogue.installation, self._rng)
        result, failures = self._lessons(made.case, verdicts), []
        contrast = None if lead and lead.is_new else setup.contrast
        if lead:
            result.traces = sender.take_traces()
            own = Input(made.origin, text=result.seed) if result.seed else None
            result.lead = lead._replace(given=made.specimen or own)
        is_drawn = result.traces and self._rng.random() < _SHARE_ON_BOTH
        if lead and contrast and (is_drawn or result.fault):
            earlier = yield from self._verdicts(made, contrast, same_draws)
            self._changes += fixes_and_losses(made.origin, earlier, verdicts, result.traces)
        result.changes = self._changes
        for _, verdict in verdicts:
            if verdict.has_failed and (yield from self._is_unshared(verdict, contrast)):
                failures.append(verdict)
        triage = Triage(self._engine, self._options, setup.known_issues, contrast)
        known = self._plan.signatures
        triage.familiarity, triage.signatures = dict(self._plan.familiarity), list(known)
        triage.explain(failures, f"case {self._plan.number + 1}: {made.origin}")
        result.findings, result.signatures = triage.findings, triage.signatures[len(known) :]
        return result

    def _verdicts(
        self, made: MadeCase, installation: Installation, rng: Random
    ) -> Plan[list[tuple[Route, Verdict]]]:
        """Returns the verdicts on a sample of the case's checks, each with its drawn route."""
        plan, setup = self._plan, self._setup
        focus, is_thorough = plan.lead.focus if plan.lead else Focus(), plan.as_given
        if plan.as_given and (stated := routes_stated_in(made.case.text, self._catalogue)):
            # A harvest has thousands, which must leave time for other cases.
            focus = Focus([*setup.routes, *stated], varied=0, estimates=0)
            is_thorough = bool(made.case.written.observables)
        choices = DrawnChoices(
            [replace(route, release=installation.release) for route in setup.routes],
            tries_weaker_checks=False,
            rng=rng,
            familiarity=plan.familiarity,
            varies_routes="relations" in setup.techniques,
            is_thorough=is_thorough,
            is_for_a_pass=made.origin == _FOR_THE_PASS,
            focus=focus,
        )
        task = self._engine.task(made.case, Route(*installation), self._options)
        verdicts = yield from plan_case(task, choices, (), made.rewritten)
        return _by_route(choices.drawn, verdicts)

    def _made(self) -> MadeCase:
        setup, parent = self._setup, self._plan.parent
        if self._plan.as_given and parent:
            return MadeCase(Case.of_text(parent), "a seed file")
        lead, home = self._plan.lead, self._catalogue.installation
        if lead and lead.given:
            try:
                return case_of_lead(self._engine, self._options, self._rng, lead, home)
            except qasm.QasmError:
                if setup.contrast:
                    sides = setup.contrast, home
                    self._changes += lost_class(self._engine, self._options, lead.given, *sides)
        if self._is_for_a_pass():
            needs = next((each for route in setup.routes for each in user_passes(route)), None)
            changed = Case.of_text(parent).written if parent else None
            return MadeCase(Case.of(dense_circuit(self._rng, changed, needs)), _FOR_THE_PASS)
        sources = setup.techniques, parent, setup.peers
        return make_case(self._engine, self._options, self._rng, *sources, self._catalogue)

    def _is_for_a_pass(self) -> bool:
        """Says whether to make this case's circuit for a named pass.

        A pipeline changes nearly every circuit, and needs no circuits of its own.
        """
        setup, catalogue = self._setup, self._catalogue
        aimed = self._plan.lead.focus.routes[:1] if self._plan.lead else ()
        if any("compile" in catalogue.stages(each) for each in aimed):
            return self._rng.random() < _STEERED_SHARE
        names = [name for route in setup.routes for name in watched_steps(route, catalogue)]
        if "generation" not in setup.techniques or all(catalogue.steps[e].splits for e in names):
            return False
        is_choosy = any(each.takes for route in setup.routes for each in user_passes(route))
        return is_choosy or self._rng.random() < _STEERED_SHARE

    def _lessons(self, case: Case, verdicts: Sequence[tuple[Route, Verdict]]) -> CaseResult:
        """Returns what the verdicts teach the lane."""
        named = self._setup.routes
        imports = self._options.deep or any(map(self._catalogue.imports, named))
        features = written_features(case, with_text=bool(imports))
        result = CaseResult(statuses=dict(Counter(verdict.status for _, verdict in verdicts)))
        every = [verdict for _, verdict in verdicts]
        result.is_judged = any(e.is_judged for e in every) and not unjudged_values(case, every)
        for route, verdict in verdicts:
            result.totals.count(Result.of(str(route), verdict.ending))
            if verdict.ending is Untested.ADAPTER_FAULT:
                result.fault = f"{route}, case {self._plan.number + 1}: {verdict.message}"
            if route in named:
                result.steps += self._step_uses(route, verdict)
            if verdict.has_failed:
                result.failed_routes.append(str(route))
            elif verdict.status == "agree":
                result.coverage[str(route)] = coverage_mask([*features, _closeness(verdict)])
            elif verdict.has_held:
                result.coverage.setdefault(str(route), 0)
        if case.circuit.num_qubits < WIDE_QUBITS and case.circuit.size <= _SEED_OPERATIONS:
            result.seed = case.text
        return result

    def _step_uses(self, route: Route, verdict: Verdict) -> Iterator[StepUse]:
        changed_by = verdict.answer.reply.changed_by if verdict.answer else ()
        for name in dict.fromkeys(watched_steps(route, self._catalogue)):
            ended_here = verdict.place.part == name
            is_mistake = ended_here and name == USER_PASS and verdict.ending in RUN_TROUBLES
            yield StepUse(
                str(route),
                title_of(name, route),
                tried=int(verdict.is_judged),
                changed=int(verdict.is_judged and name in changed_by),
                mistake=verdict.message if is_mistake else "",
                has_failed=verdict.has_failed and ended_here,
                refused=int(ended_here and verdict.ending is Untested.REFUSED),
            )

    def _is_unshared(self, failure: Verdict, contrast: Installation | None) -> Plan[bool]:
        """Says whether the other release is right here.

        A change is also to blame for a wrong result where its base refused the circuit, or raised.
        """
        if not contrast:
            return True
        asked = failure.asked if failure.asked and failure.asked.places_faults else None
        twin = failure.route.at(contrast.release)
        if self._plan.lead:
            twin = self._engine.on_release(failure.route, contrast.release)
        try:
            task = self._engine.task(failure.case if asked else failure.ran, twin, self._options)
        except SpecError:  # only this release has the step, or the option
            return False
        before = yield from examine(task, asked)
        was_loud = before.ending in (Untested.REFUSED, Failed.CRASHED)
        return before.has_held or bool(self._plan.lead and was_loud and failure.status == "differ")


def _by_route(drawn: Sequence[Route], verdicts: Sequence[Verdict]) -> list[tuple[Route, Verdict]]:
    """Pairs each verdict with the route that was drawn for it. The laws' stands for its route's."""
    routes, pairs = iter(drawn), list[tuple[Route, Verdict]]()
    for verdict in verdicts:
        if verdict.variant == LAWS:
            pairs[-1] = pairs[-1][0], verdict
        else:
            pairs.append((verdict.backend if verdict.variant else next(routes), verdict))
    return pairs


def _closeness(verdict: Verdict) -> str:
    """Says how near an agreement came to its tolerance. A circuit that gets nearer is kept."""
    share = verdict.detail.error / (verdict.detail.tolerance or 1)
    return f"within 1e{math.ceil(math.log10(max(share, 1e-4)))}"
