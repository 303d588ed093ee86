"""This plan holds a user's pass to output that can be run."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Plan, Task, Verdict, ask
from qdiff.oracles.crash import Crash
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from qdiff.results.status import Failed, Untested
from qdiff_adapters.protocol import USER_PASS


def unless_output_cannot_run(task: Task, verdict: Verdict) -> Plan[Verdict]:
    """Turns a refusal into a failure, if the SDK runs what a user's pass got and not what it gave.

    The SDK's default simulator decides, since a sound pass may leave a special one's gate set.
    """
    route = task.route
    if verdict.ending is not Untested.REFUSED or verdict.place.part == USER_PASS:
        return verdict
    for place, step in enumerate(route.steps):
        if step.name != USER_PASS:
            continue
        before, after = (
            task.on(replace(route, steps=route.steps[:end], simulator=None, device=None))
            for end in (place, place + 1)
        )
        refusal = yield from _refusal_to_run(after)
        if refusal and (yield from _runs(before)):
            message = f"its output cannot be run: {refusal.message}"
            failure = replace(refusal, ending=Failed.CRASHED, oracle=Crash(), message=message)
            return replace(failure, backend=verdict.backend).at("compile", USER_PASS)
    return verdict


def _refusal_to_run(task: Task) -> Plan[Verdict | None]:
    """Returns the simulator's refusal, if it gives neither exact results nor shots."""
    exact = yield from ask(task, EXACT)
    if (exact.ending, exact.place.stage) != (Untested.REFUSED, "simulate"):
        return None
    sampled = yield from ask(task, SAMPLED)
    return exact if sampled.ending is Untested.REFUSED or sampled.status == "crash" else None


def _runs(task: Task) -> Plan[bool]:
    for oracle in (EXACT, SAMPLED):
        answer = (yield from ask(task, oracle)).answer
        if answer and answer.reply.status == "ok":
            return True
    return False
