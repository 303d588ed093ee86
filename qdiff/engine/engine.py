"""The engine is the one place where a check is run, judged and confirmed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Self, TypeVar

from qdiff import qasm, reference, stats
from qdiff.checks import Answer, Case, Check, Plan, Request, Task, Verdict
from qdiff.checks.answer import seed_of
from qdiff.config.options import Options
from qdiff.engine.sender import Sender
from qdiff.excuses import excused_at_once
from qdiff.oracles.registry import guards
from qdiff.results.status import Held, Untested
from qdiff.workers import Catalogue, Installation, Pool, Route
from qdiff_adapters.protocol import Estimates, Shots
from qdiff_adapters.returned_values import Call

T = TypeVar("T")
Tell = Callable[[str], None]

# A circuit that was derived from a sound one may loop for ever, or have no text.
INVALID_CASE = (reference.EndlessLoop, qasm.QasmError, qasm.NotExpressibleError)
_NO_ALARM = stats.Evidence(1.0, None, None, "", 0)


class Engine:
    """An engine follows plans. It owns the workers and threads, and holds no options or results.

    Any thread may use it. `tell` hears warnings, and news of slow work.
    """

    def __init__(
        self, jobs: int | None = None, tell: Tell = lambda _: None, memory_cap: int | None = None
    ) -> None:
        def find_release(installation: Installation) -> str:
            from qdiff.envs import interpreter_of

            return interpreter_of(installation, tell)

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
        """Returns what the route's SDK offers, once its worker has loaded. Raises Unavailable."""
        return self.pool.catalogue(route.installation)

    def task(self, case: Case, route: Route, options: Options) -> Task:
        """Returns the task of that case on that route. Raises SpecError or Unavailable."""
        catalogue = self.catalogue(route)
        return Task(case, catalogue.resolve(route), options, catalogue)

    def on_release(self, route: Route, release: str | None) -> Route:
        """Returns the route in another release, as far as that has its options."""
        twin = route.at(release)
        return self.catalogue(twin).nearest(twin)

    def run(self, plan: Plan[T]) -> T:
        """Gives the plan a verdict for each check that it asks for, and returns its result."""
        try:
            checks = next(plan)
            while True:
                checks = plan.send(self._decide_all(checks))
        except StopIteration as end:
            result: T = end.value
            return result

    def _decide_all(self, checks: Sequence[Check]) -> list[Verdict]:
        """Sends what can travel together, and then judges one at a time, since states are large."""
        if len(checks) == 1:
            return [self._decide(checks[0], {})]
        requests = {
            (number, place): (request, check.task.options)
            for number, check in enumerate(checks)
            for place, request in enumerate(_requests_if_valid(check))
        }
        ready: list[dict[int, Answer]] = [{} for _ in checks]
        for (number, place), answer in self.sender.send_quick_ones(requests).items():
            ready[number][place] = answer
        return list(map(self._decide, checks, ready))

    def _decide(self, check: Check, ready: dict[int, Answer]) -> Verdict:
        """Returns the check's verdict. `ready` holds the answers that have come, by their place."""
        task, oracle, _ = check
        try:
            answers = check.answers or [
                ready.pop(place) if place in ready else self.sender.send(request, task.options)
                for place, request in enumerate(oracle.requests(task))
            ]
            if answers:
                return self._confirmed(check, answers)
            reason, why = Untested.NOT_APPLICABLE, "there is nothing to ask"
        except INVALID_CASE as error:
            reason, why = Untested.INVALID_CASE, str(error)
        return Verdict(reason, why, task.case, task.route, backend=task.route, asked=oracle)

    def _confirmed(self, check: Check, answers: Sequence[Answer]) -> Verdict:
        """Returns the verdict, in which an alarm stands only if more, fresh shots raise it too."""
        verdict, options = _judge(check, answers), check.task.options

        def measure(factor: int, attempt: int) -> stats.Evidence:
            nonlocal verdict
            if attempt:
                verdict = _judge(check, [self._redrawn(each, factor, options) for each in answers])
                if verdict.place.stage and not verdict.has_failed:
                    why = f"a difference could not be confirmed: {verdict.message}"
                    verdict = replace(verdict, message=why)
            return verdict.detail.evidence or _NO_ALARM

        if (
            stats.decide(measure, 1, options.effort.comparisons).differs
            or not verdict.detail.evidence
        ):
            return verdict
        detail = replace(verdict.detail, evidence=None)
        return replace(verdict, ending=Held.AGREED, message="", oracle=None, detail=detail)

    def _redrawn(self, answer: Answer, factor: int, options: Options) -> Answer:
        case, route, query, *_ = answer.request
        seed = seed_of(case, route, options, 1)
        shots: Shots | Estimates | Call
        if answer.is_recorded:
            return answer
        if isinstance(query, Shots):
            shots = Shots(factor * query.shots, seed, factor * query.seconds)
        elif isinstance(query, Call):
            shots = Call(tuple(factor * each for each in query.shots), seed)
        elif isinstance(query, Estimates):
            seconds = query.seconds and factor * query.seconds
            shots = query._replace(shots=factor * query.shots, seed=seed, seconds=seconds)
        else:
            return answer
        return replace(self.sender.send(Request(case, route, shots), options), earlier=answer)


def _requests_if_valid(check: Check) -> Sequence[Request]:
    try:
        return () if check.answers else check.oracle.requests(check.task)
    except INVALID_CASE:  # which `_decide` meets again, and reports
        return ()


def _judge(check: Check, answers: Sequence[Answer]) -> Verdict:
    """Returns the first objection of a guard, with its excuse if any, or else the oracle's word."""
    task, oracle, _ = check
    objections = (guard.objection(answer) for answer in answers for guard in guards())
    incidental = None
    for objection in filter(None, objections):
        if not objection.is_incidental:
            verdict = excused_at_once(task, objection)
            break
        incidental = incidental or objection
    else:
        verdict = oracle.judge(task, answers)
        if incidental and not verdict.has_failed:
            is_sound = verdict.has_held and not verdict.detail.is_suspect
            verdict = excused_at_once(task, replace(incidental, is_incidental=is_sound))
    # An importer's case is the text that it read. Any other case that differs was derived.
    case = verdict.ran if verdict.ran.is_text_of(task.case) else task.case
    return replace(verdict, case=case, asked=oracle)
