"""This plan makes all the checks of one case on one installation, for every command."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Case, Plan, Task, Verdict, in_turn, together
from qdiff.oracles import registry
from qdiff.oracles.meaning import MEANING
from qdiff.plan.any_input import may_agree, on_any_input, with_unbound_parameters
from qdiff.plan.choices import Choices
from qdiff.plan.estimates import examine_estimates
from qdiff.plan.made_up_calls import fails_only_as_made_up
from qdiff.plan.quality import with_mean_quality
from qdiff.plan.returned import examine_returned
from qdiff.plan.route import examine, examine_laws
from qdiff.plan.trusted import two_meanings
from qdiff.plan.variants import Rewritten, examine_rewritten, examine_variants
from qdiff.plan.weaker_checks import weaker_checks
from qdiff.results.status import Untested
from qdiff.workers import Catalogue


def plan_case(
    task: Task,
    choices: Choices,
    peers: Sequence[Catalogue] = (),
    rewritten: Rewritten | None = None,
    meant: Case | None = None,
) -> Plan[list[Verdict]]:
    """Returns the verdicts on a case, whose `task` has the installation's plain route.

    `peers` are the other SDKs, through which a variant may pass. `rewritten` runs in the case's
    place. `meant` is the user's circuit as another release makes it.
    """
    options = task.options
    if task.case.written.observables:  # shots, and estimates from shots, share the route's risk
        task = task.using(comparisons=2 * options.effort.comparisons)
    # A hundred routes share what the worker keeps from the one before, so they go in turn.
    by_route = yield from (in_turn if options.deep else together)(
        _on_route(task.on(route), choices, rewritten) for route in choices.routes(task)
    )
    verdicts = [verdict for each in by_route for verdict in each]
    if usable := [each.backend for each in verdicts if each.status not in ("unsupported", "limit")]:
        verdicts += yield from examine_variants(task, usable, peers)
    if options.asked.max_growth is not None:
        measuring = task.using(measures_quality=True)
        verdicts = yield from in_turn(with_mean_quality(measuring, each) for each in verdicts)
    if choices.tries_weaker_checks:
        for verdict in [each for each in verdicts if each.ending is Untested.OUT_OF_REACH]:
            verdicts += yield from weaker_checks(task, verdict)
    estimates = choices.estimates(task, verdicts)
    are_made_up = not task.case.written.observables
    verdicts += yield from examine_estimates(estimates, are_made_up)
    verdicts += yield from examine_returned(task, verdicts)
    if meant:
        verdict = yield from examine(task.of(meant), MEANING)
        verdicts.append(replace(verdict, variant=MEANING.name))
    return verdicts


def _on_route(task: Task, choices: Choices, rewritten: Rewritten | None) -> Plan[list[Verdict]]:
    """Returns the verdict on the outcomes, and after it that on the laws if there is one."""

    def outcomes(chosen: Task) -> Plan[Verdict]:
        return examine_rewritten(chosen, rewritten) if rewritten else examine(chosen)

    chosen = choices.for_outcomes(task)
    verdict = yield from outcomes(chosen)
    has_only_shots = verdict.status == "unsupported" and verdict.place.stage == "simulate"
    if has_only_shots and (task.options.mode, chosen.options.mode) == ("both", "exact"):
        verdict = yield from outcomes(chosen.using(mode="sampled"))
    is_unasked = verdict.has_failed and task.route not in choices.named
    if is_unasked and (yield from fails_only_as_made_up(chosen)):
        verdict = replace(verdict, is_incidental=True)
    task = task._replace(route=chosen.route)
    if not rewritten:
        verdict = yield from on_any_input(task, verdict)
        verdict = yield from with_unbound_parameters(task, verdict)
    if verdict.has_held and (broken := (yield from two_meanings(task))):
        return [verdict, broken]
    if _laws_can_be_asked(task, verdict) and (for_laws := choices.for_laws(task, verdict)):
        broken_or_kept = yield from examine_laws(for_laws)
        return [verdict, broken_or_kept] if broken_or_kept else [verdict]
    return [verdict]


def _laws_can_be_asked(task: Task, outcomes: Verdict) -> bool:
    has_state_vectors = not outcomes.detail.method
    if task.route.conversion or not (
        task.options.deep and has_state_vectors and may_agree(outcomes)
    ):
        return False
    return any(law.applies(task) for law in registry.laws())
