"""These plans lead to one verdict on one case on one route."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import dropwhile

from qdiff.checks import Case, Oracle, Plan, Task, Verdict, ask
from qdiff.excuses import excused_after_more_checks
from qdiff.oracles import registry
from qdiff.oracles.converted import CONVERTED, Converted
from qdiff.oracles.exact import EXACT
from qdiff.oracles.sampled import SAMPLED
from qdiff.plan.conversion import examine_conversion
from qdiff.plan.user_passes import unless_output_cannot_run
from qdiff.plan.wide import is_past_state_vectors, past_state_vectors
from qdiff.results.status import RUN_TROUBLES, Untested

LAWS = "laws"  # the variant under which they are reported


def examine(task: Task, oracle: Oracle | None = None) -> Plan[Verdict]:
    """Plans the oracle's check, or with none the outcomes' as `options.mode` asks, and its excuses.

    A route that reads its own export again is judged in parts, as is one with a converter.
    """
    stages, route = task.catalogue.stages(task.route), task.route
    if route.conversion:
        in_one_piece = partial(_examine_whole, goes_further=not oracle)
        return (yield from examine_conversion(task, examine, in_one_piece))
    if "import" not in stages[1:]:
        return (yield from _examine_whole(task, oracle, goes_further=not oracle))
    cut = stages.index("import", 1)
    writing = task._replace(route=replace(route, simulator=None, steps=route.steps[:cut]))
    verdict = yield from _examine_whole(writing, None, goes_further=not oracle)
    if verdict.status == "agree" and verdict.detail.exported:
        # The export is right, so the rest is a test of the importer on that text.
        reading = task.on(replace(route, modifiers=False, steps=route.steps[cut:]))
        verdict = yield from examine(reading.of(Case.of_program(verdict.detail.exported)), oracle)
    elif verdict.status == "agree":
        why = "so wide an export is not read again"
        verdict = replace(verdict, ending=Untested.LIMIT, message=why)
    return replace(verdict, backend=route)


def examine_laws(task: Task, after: Oracle | None = None) -> Plan[Verdict | None]:
    """Returns the first law that is broken, or else the first that an adapter tripped over.

    With neither, it returns the first law's verdict if that one holds. With `after`, only the laws
    that follow that one are asked.
    """
    verdicts, lost, laws = list[Verdict](), list[Verdict](), registry.laws()
    if after:
        laws = list(dropwhile(lambda law: law is not after, laws))[1:]
    for law in laws:
        if law.applies(task):
            verdict = replace((yield from examine(task, law)), variant=LAWS)
            if verdict.has_failed or verdict.ending in RUN_TROUBLES:
                verdict = verdict.noting(*(each.message for each in lost))
                # The laws are about other circuits, once the case's own outcomes have held.
                return replace(verdict, is_incidental=verdict.has_failed)
            (lost if verdict.ending is Untested.ADAPTER_FAULT else verdicts).append(verdict)
    if lost:
        return lost[0]
    return verdicts[0] if verdicts and verdicts[0].status == "agree" else None


def _examine_whole(task: Task, oracle: Oracle | None, goes_further: bool) -> Plan[Verdict]:
    """Examines a route in one piece.

    With `goes_further`, it tries the wide references, and looks into a large tolerance.
    """
    first_oracle = oracle

    def reexamine(case: Case, oracle: Oracle | None = None) -> Plan[Verdict]:
        return _as_asked(task.of(case), oracle or first_oracle)

    verdict = yield from unless_output_cannot_run(task, (yield from _as_asked(task, oracle)))
    if goes_further and is_past_state_vectors(task, verdict):
        verdict = yield from past_state_vectors(task, verdict)
    return (yield from excused_after_more_checks(task, verdict, reexamine, goes_further))


def _as_asked(task: Task, oracle: Oracle | None) -> Plan[Verdict]:
    case, route, options, catalogue = task
    if route.conversion:  # no other question is put to one
        return (yield from ask(task, oracle if isinstance(oracle, Converted) else CONVERTED))
    if catalogue.exports(route) and oracle in (None, SAMPLED):  # a text has no shots
        return (yield from ask(task, EXACT))
    if oracle:
        return (yield from ask(task, oracle))
    if case.circuit.num_qubits > options.max_qubits:  # which is refused at once
        return (yield from ask(task, EXACT))
    verdict = yield from ask(task, SAMPLED if options.mode == "sampled" else EXACT)
    if options.mode == "both" and _shots_would_add(task, verdict):
        return _combined(verdict, (yield from ask(task, SAMPLED)))
    return verdict


def _shots_would_add(task: Task, exact: Verdict) -> bool:
    stage = exact.place.stage
    if stage and (stage != "simulate" or exact.has_failed):  # they would end in the same place
        return False
    # A simulator's own routes test its sampler, so `--deep` need not do so after each step.
    is_added = task.options.deep and not task.options.effort.is_named_route
    return not (is_added and task.route.steps and exact.detail.probabilities)


def _combined(exact: Verdict, sampled: Verdict) -> Verdict:
    """Returns the verdict that says more, with the other's figures or its reason beside it."""
    for lost, other in ((exact, sampled), (sampled, exact)):
        # What an adapter trips over may be the SDK's wrong result, so the other half is not enough.
        if lost.ending is Untested.ADAPTER_FAULT and other.has_held:
            return replace(lost, companions=(other.detail,))
    if not (exact.detail.probabilities or exact.has_failed):  # only shots were to be had
        if sampled.status in ("unsupported", "limit"):
            return exact if exact.ending is Untested.LIMIT else sampled
        return sampled.noting(f"no exact result: {exact.message}")
    is_exact_right = not exact.has_failed or exact.is_incidental
    if (sampled.has_failed or sampled.ending in RUN_TROUBLES) and is_exact_right:
        return replace(sampled, companions=(exact.detail,))
    if sampled.is_judged or sampled.ending is Untested.NO_REFERENCE:
        return replace(exact, companions=(sampled.detail,), notes=sampled.notes)
    return exact.noting(f"no shots: {sampled.message}")
