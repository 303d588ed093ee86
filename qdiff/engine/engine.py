from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple, Self

from qdiff import stats
from qdiff.config.options import Options
from qdiff.engine.sending import Sender
from qdiff.oracles import (
    IMPLICIT,
    LAWS,
    Answer,
    Case,
    Oracle,
    Request,
    Verdict,
    allowance,
    conventions,
)
from qdiff.oracles.answer import seed_of
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from qdiff.results.status import INTERRUPTED
from qdiff.workers import Catalogue, Pool, Route
from qdiff_adapters.protocol import Estimates, Shots

Tell = Callable[[str], None]

_FEW_SHOTS_FROM = 12  # qubits, past which a dynamic circuit's shots are too slow to see much
_NO_ALARM = stats.Evidence(1.0, None, None, "", 0)


class Task(NamedTuple):
    """A case on a route. With no oracle, `options.mode` chooses exact results, shots or both."""

    case: Case
    route: Route
    options: Options
    oracle: Oracle | None = None


class Engine:
    """Runs cases on routes. It owns the workers and threads, and holds no options or results.

    Any thread may use it. `tell` hears warnings, and news of slow work.
    """

    def __init__(
        self, jobs: int | None = None, tell: Tell = lambda _: None, memory_cap: int | None = None
    ) -> None:
        def find_release(sdk: str, release: str) -> str:
            from qdiff.envs import find_interpreter

            return find_interpreter(sdk, release, tell)

        self.tell = tell
        self.pool = Pool(jobs, memory_cap=memory_cap, find_release=find_release)
        self.sender = Sender(self.pool)
        # More threads than jobs, since some only wait for their SDK's worker.
        self.threads = ThreadPoolExecutor(2 * self.pool.jobs + 8)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.pool.close()
        self.threads.shutdown(wait=False, cancel_futures=True)

    def catalogue(self, route: Route) -> Catalogue:
        return self.pool.catalogue(route.installation)

    def examine(
        self, case: Case, route: Route, options: Options, oracle: Oracle | None = None
    ) -> Verdict:
        return self.examine_all([Task(case, route, options, oracle)])[0]

    def examine_all(self, tasks: Iterable[Task]) -> list[Verdict]:
        """The same as `examine` on each, but small circuits travel together."""
        wholes = [
            each._replace(route=self.catalogue(each.route).resolve(each.route)) for each in tasks
        ]
        heads = [self._up_to_an_export(each) for each in wholes]
        return list(map(self._finished, wholes, heads, self._as_the_mode_asks(heads)))

    def examine_laws(self, case: Case, route: Route, options: Options) -> Verdict | None:
        """The first law that is broken, or else the first law's agreement."""
        verdicts = []
        for law in () if options.noise else LAWS:  # which noise breaks
            verdicts.append(self.examine(case, route, options, law))
            if verdicts[-1].failed:
                break
        telling = [each for each in verdicts if each.failed] or verdicts[:1]
        kept = (each for each in telling if each.failed or each.status == "agree")
        return next((replace(each, variant="laws") for each in kept), None)

    def _up_to_an_export(self, task: Task) -> Task:
        stages = self.catalogue(task.route).stages(task.route)
        if "import" not in stages[1:]:
            return task
        steps = task.route.steps[: stages.index("import", 1)]
        return Task(task.case, replace(task.route, simulator=None, steps=steps), task.options)

    def _as_the_mode_asks(self, tasks: Sequence[Task]) -> list[Verdict]:
        verdicts = self._judge_all([each._replace(oracle=self._first(each)) for each in tasks])
        places = [i for i, task in enumerate(tasks) if self._wants_shots(task, verdicts[i])]
        drawn = self._judge_all([tasks[place]._replace(oracle=SAMPLED) for place in places])
        for place, sampled in zip(places, drawn, strict=True):
            verdicts[place] = _combined(verdicts[place], sampled)
        return verdicts

    def _first(self, task: Task) -> Oracle:
        if not task.oracle and _is_too_wide(task):
            return EXACT  # which is refused at once
        if self.catalogue(task.route).exports(task.route) and task.oracle in (None, SAMPLED):
            return EXACT
        return task.oracle or (SAMPLED if task.options.mode == "sampled" else EXACT)

    def _wants_shots(self, task: Task, exact: Verdict) -> bool:
        _, route, options, oracle = task
        if (
            oracle
            or _is_too_wide(task)
            or options.mode != "both"
            or self.catalogue(route).exports(route)
        ):
            return False
        if exact.stage and (exact.stage != "simulate" or exact.failed):
            return False
        # A simulator's own routes test its sampler. After a step, shots would add nothing.
        return not (options.deep and route.steps and exact.probabilities is not None)

    def _finished(self, whole: Task, head: Task, verdict: Verdict) -> Verdict:
        def again(case: Case, oracle: Oracle | None) -> Verdict:
            return self._as_the_mode_asks([head._replace(case=case, oracle=oracle or head.oracle)])[
                0
            ]

        catalogue = self.catalogue(head.route)
        if not whole.oracle and _is_past_state_vectors(head, verdict):
            from qdiff.engine.wide import past_state_vectors  # which loads Stim

            def examine(route: Route, oracle: Oracle) -> Verdict:
                return self._judge_all([head._replace(route=route, oracle=oracle)])[0]

            verdict = past_state_vectors(verdict, head[:3], catalogue, examine)
            if head is not whole and verdict.status == "agree" and not verdict.exported:
                verdict = replace(
                    verdict, status="limit", message="so wide an export is not read again"
                )
        if not whole.oracle and not (verdict.asked and verdict.asked.is_wide):
            verdict = allowance.looked_into(verdict, catalogue, again)
        if not (verdict.asked and verdict.asked.is_wide):
            verdict = conventions.reconsidered(verdict, catalogue, again)
        if head is whole:
            return verdict
        # If an export is right, the rest is a test of the importer on that text.
        if verdict.status == "agree" and verdict.exported:
            steps = whole.route.steps[len(head.route.steps) :]
            tail = replace(whole.route, modifiers=False, steps=steps)
            verdict = self.examine(Case.of_program(verdict.exported), tail, *whole[2:])
        return replace(verdict, backend=whole.route)

    def _judge_all(self, tasks: Sequence[Task]) -> list[Verdict]:
        """Plans all, sends what can go together, and judges one at a time: states are large."""
        plans = [task.oracle.plan(*task[:3]) if task.oracle else () for task in tasks]
        every = [(each, t.options) for t, plan in zip(tasks, plans, strict=True) for each in plan]
        ready = self.sender.send_quick_ones(every) if len(tasks) > 1 else {}
        answers = (
            ready.pop(i) if i in ready else self.sender.send(*e) for i, e in enumerate(every)
        )
        return [
            self._confirmed(task, list(itertools.islice(answers, len(plan))))
            for task, plan in zip(tasks, plans, strict=True)
        ]

    def _confirmed(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        """An alarm stands only if fresh shots, and more of them, raise it again."""
        verdict = _judge(task, answers)

        def measure(factor: int, attempt: int) -> stats.Evidence:
            nonlocal verdict
            if attempt:
                fresh = [self._redrawn(each, factor, task.options) for each in answers]
                verdict = _judge(task, fresh)
                if verdict.stage and not verdict.failed:
                    why = f"a difference could not be confirmed: {verdict.message}"
                    verdict = replace(verdict, message=why)
            return verdict.evidence or _NO_ALARM

        if not stats.decide(measure, 1, task.options.comparisons).differs and verdict.evidence:
            return replace(verdict, status="agree", message="", oracle=None, evidence=None)
        return verdict

    def _redrawn(self, answer: Answer, factor: int, options: Options) -> Answer:
        case, route, query, _ = answer.request
        seed = seed_of(case, route, options, 1)
        shots: Shots | Estimates
        if isinstance(query, Shots):
            shots = Shots(factor * query.shots, seed, factor * query.seconds)
        elif isinstance(query, Estimates):
            shots = query._replace(shots=factor * query.shots, seed=seed)
        else:
            return answer
        return replace(self.sender.send(Request(case, route, shots), options), earlier=answer)


def _is_too_wide(task: Task) -> bool:
    return task.case.circuit.num_qubits > task.options.max_qubits


def _is_past_state_vectors(task: Task, verdict: Verdict) -> bool:
    """The circuit may be so itself, or be made so by a compiler for a wide target."""
    case, route, options, _ = task
    is_unjudged = verdict.status == "limit" or verdict.unjudged is not None
    has_only_shots = verdict.status == "agree" and verdict.sampled and not verdict.probabilities
    if route.steps and has_only_shots and options.mode == "both" and options.may_go_wide:
        return case.circuit.num_qubits > _FEW_SHOTS_FROM
    if route.device or not (is_unjudged and options.may_go_wide):
        return False
    return not case.expected(options) or (verdict.stage == "simulate" and verdict.is_widened)


def _judge(task: Task, answers: Sequence[Answer]) -> Verdict:
    case, route, options, oracle = task
    assert oracle
    if not answers:
        return Verdict("unsupported", case, route, route, case, message="there is nothing to ask")
    objections = (each.judge(case, [answer], options) for answer in answers for each in IMPLICIT)
    verdict = next(filter(None, objections), None) or oracle.judge(case, answers, options)
    verdict = verdict or answers[0].verdict("agree")
    # An importer's case is the text that it read. Any other case that differs was derived.
    verdict.case = verdict.ran if verdict.ran.is_text_of(case) else case
    verdict.asked = oracle
    return verdict


def _combined(exact: Verdict, sampled: Verdict) -> Verdict:
    if exact.probabilities is None and not exact.failed:  # only shots were to be had
        if sampled.status in ("unsupported", "limit"):
            return exact if exact.status == "limit" else sampled
        return replace(sampled, notes=(*sampled.notes, f"no exact result: {exact.message}"))
    if (sampled.failed or INTERRUPTED in sampled.message) and not exact.failed:
        return replace(sampled, distance=exact.distance, state_distance=exact.state_distance)
    if sampled.sampled or sampled.unjudged or sampled.failed:
        return replace(exact, sampled=sampled.sampled, counts=sampled.counts, notes=sampled.notes)
    return replace(exact, notes=(*exact.notes, f"no shots: {sampled.message}"))
