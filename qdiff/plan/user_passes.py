"""These plans hold a user's pass to more than a built-in step: any input, and output that runs."""

from __future__ import annotations

from dataclasses import replace
from itertools import takewhile

from qdiff.checks import Plan, Task, Verdict, ask
from qdiff.oracles.any_input import ANY_INPUT
from qdiff.oracles.crash import Crash
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from qdiff.results.status import RUN_TROUBLES, Failed, Untested
from qdiff.workers import Part
from qdiff.workers.user_pass import UserPass, user_passes
from qdiff_adapters.protocol import USER_PASS


def on_any_input(task: Task, on_zeros: Verdict) -> Plan[Verdict]:
    """Returns the failure of the route's first passes on another input, or else `on_zeros`."""
    route = task.route
    if on_zeros.status != "agree" or all(each.needs_zeros for each in user_passes(route)):
        return on_zeros
    if on_zeros.detail.method:  # the wide references have tried other inputs, or said that not
        return on_zeros
    passes = tuple(takewhile(_takes_any_input, route.steps[task.catalogue.imports(route) :]))
    if not passes:
        why = "an earlier step may count on them"
    elif any(gate.library and gate.library.zeroed for gate in task.case.gates()):
        why = "an operation of the circuit needs them"
    else:
        alone = replace(route, steps=passes, simulator=None, device=None)
        verdict = yield from ask(task.on(alone), ANY_INPUT)
        if verdict.oracle is ANY_INPUT or verdict.ending in RUN_TROUBLES:
            return replace(verdict, backend=on_zeros.backend)
        if verdict.has_held:
            return on_zeros
        why = verdict.message if verdict.answer else "the reference has no answer on another input"
    return on_zeros.noting(f"the pass was judged on zeros alone: {why}")


def _takes_any_input(step: Part) -> bool:
    return step.name == USER_PASS and not UserPass.of(step).needs_zeros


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
