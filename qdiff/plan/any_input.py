"""These plans hold a pass to any input, and to a circuit's unbound parameters."""

from __future__ import annotations

from dataclasses import replace

from qdiff.checks import Plan, Task, Verdict
from qdiff.checks.compiled_output import keeps_unitary
from qdiff.oracles.any_input import (
    ANY_INPUT,
    AnyInput,
    ends_in_a_built_in_unitary_step,
    takes_any_input,
)
from qdiff.oracles.compiled import covers_every_input
from qdiff.oracles.exact import ForVote
from qdiff.oracles.fit import Fit
from qdiff.oracles.one_apart import OneApart
from qdiff.plan.route import examine
from qdiff.results.status import RUN_TROUBLES, Untested
from qdiff.workers.user_pass import SYMBOLS, UserPass, with_symbols


def on_any_input(task: Task, on_zeros: Verdict) -> Plan[Verdict]:
    """Returns `on_zeros` if each of the route's passes is right on another input too."""
    route, answer = task.route, on_zeros.answer
    is_built_in = ends_in_a_built_in_unitary_step(task) and not on_zeros.is_wide
    if is_built_in and on_zeros.has_held and answer and keeps_unitary(answer, task.case.circuit):
        verdict = yield from examine(task.on(replace(route, simulator=None)), ANY_INPUT)
        if isinstance(verdict.oracle, AnyInput):
            return replace(verdict, backend=on_zeros.backend)
    if not (may_agree(on_zeros) and any(map(takes_any_input, route.steps))):
        return on_zeros
    if covers_every_input(on_zeros):
        return on_zeros
    stages = zip(route.steps, task.catalogue.stages(route), strict=True)
    steps = tuple(step for step, stage in stages if stage == "compile")
    why = ""
    for end in (place + 1 for place, step in enumerate(steps) if takes_any_input(step)):
        alone = task.on(replace(route, steps=steps[:end], simulator=None, device=None))
        verdict = yield from _wherever_it_starts(alone)
        if isinstance(verdict.oracle, AnyInput) or verdict.ending in RUN_TROUBLES:
            return replace(verdict, backend=on_zeros.backend)
        if not verdict.has_held:
            why = verdict.message if verdict.answer else "no reference could follow another input"
    if not why:
        return on_zeros
    message = f"the pass was judged on zeros alone: {why}; if that is all, give it inputs=zeros"
    return replace(on_zeros, ending=Untested.PARTLY_CHECKED, message=message)


def with_unbound_parameters(task: Task, bound: Verdict) -> Plan[Verdict]:
    """Returns `bound`, unless a pass is wrong where it gets the circuit's parameters unbound."""
    steps = tuple(map(with_symbols, task.route.steps))
    if not (may_agree(bound) and task.case.inputs) or steps == task.route.steps:
        return bound
    if SYMBOLS not in task.catalogue.forms:
        return bound
    symbolic = task.on(task.route.with_steps(steps))
    verdict = yield from on_any_input(symbolic, (yield from examine(symbolic)))
    # A pass may leave a gate that it cannot take apart without a number.
    is_wrong = verdict.has_failed and not isinstance(verdict.oracle, Fit)
    if is_wrong or verdict.ending in RUN_TROUBLES:
        return replace(verdict, backend=bound.backend).noting("with its parameters unbound")
    if may_agree(verdict):
        return bound
    return bound.noting(f"judged with its parameters bound: {verdict.message}")


def may_agree(verdict: Verdict) -> bool:
    """Says whether the verdict has held, or waits for a vote."""
    return verdict.has_held or isinstance(verdict.detail, ForVote)


def _wherever_it_starts(task: Task) -> Plan[Verdict]:
    """A pass that keeps only outcomes may be a router, which starts the qubits where it likes."""
    if UserPass.of(task.route.steps[-1]).keeps_state:
        return (yield from _under_some_placement(task))
    verdict = yield from examine(task, AnyInput(in_place=True))
    if verdict.ending is not Untested.UNDECIDED:
        return verdict
    verdict = yield from _under_some_placement(task)
    if not (verdict.has_held and verdict.answer):
        return verdict
    apart = yield from examine(task, OneApart.after(verdict.answer))
    return apart if apart.has_failed or apart.ending in RUN_TROUBLES else verdict


def _under_some_placement(task: Task) -> Plan[Verdict]:
    verdict = yield from examine(task, ANY_INPUT)
    if verdict.ending is not Untested.UNDECIDED or not verdict.answer:
        return verdict
    added = verdict.answer.reply.sizes[-1].qubits - task.case.circuit.num_qubits
    return (yield from examine(task, AnyInput(max(0, added))))
