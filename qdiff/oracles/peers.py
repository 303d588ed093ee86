"""Where there is no reference, backends are compared with each other.

This is a vote, and two SDKs can be wrong alike, so every such verdict says how it was reached.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.ir.distribution import Distribution
from qdiff.oracles.case import Case
from qdiff.oracles.exact import judge_exact
from qdiff.oracles.runner import Run, Runner
from qdiff.oracles.sampled import judge_sampled
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected
from qdiff.workers import Route


def compare_with_each_other(runner: Runner, verdicts: Sequence[Verdict]) -> list[Verdict]:
    waiting = [verdict for verdict in verdicts if verdict.unjudged]
    # Exact results, and of those the most precise, make the best standards.
    waiting.sort(key=lambda each: (each.probabilities is None, each.tolerance or 0))
    camps: list[list[Verdict]] = []
    for verdict in waiting:
        for camp in camps:
            if not _against(runner, verdict, camp[0]).failed:
                camp.append(verdict)
                break
        else:
            camps.append([verdict])
    is_one_sdk = len({verdict.backend.installation for verdict in waiting}) == 1

    def strength(camp: list[Verdict]) -> int:
        """An SDK's routes share its faults, so against another SDK they count once."""
        return len(camp if is_one_sdk else {verdict.backend.installation for verdict in camp})

    camps.sort(key=strength, reverse=True)
    is_tie = len(camps) > 1 and strength(camps[0]) == strength(camps[1])
    judged: dict[int, Verdict] = {}
    for camp in camps if len(waiting) > 1 else ():
        for verdict in camp:
            others = camps[1] if is_tie and camp is camps[0] else camps[0]
            standard = next(other for other in others if other is not verdict)
            judged[id(verdict)] = _final(runner, verdict, standard, is_tie)
    return [replace(judged.get(id(verdict), verdict), unjudged=None) for verdict in verdicts]


def _as_expected(standard: Verdict) -> Expected | None:
    assert standard.unjudged
    if standard.probabilities is None:
        return None
    keeps_state = all(promise.keeps_state for promise in standard.unjudged.promises)
    state = standard.unjudged.state if keeps_state else None
    return Expected(standard.probabilities, state, frozenset())


def _against(runner: Runner, verdict: Verdict, standard: Verdict) -> Verdict:
    assert verdict.unjudged
    expected = _as_expected(standard)
    if not (expected and verdict.probabilities):
        return _sampled_against(runner, verdict, standard)
    run = Run(verdict.case, verdict.route, verdict.unjudged, 0, None, verdict.lowered)
    run = replace(run, notes=verdict.notes, allowance=standard.tolerance or 0.0)
    return judge_exact(run, expected, verdict.probabilities, verdict.unjudged.state)


def _sampled_against(runner: Runner, verdict: Verdict, standard: Verdict) -> Verdict:
    source: Distribution | Route = standard.probabilities or standard.route
    return judge_sampled(runner, verdict.case, verdict.route, source)


def _final(runner: Runner, verdict: Verdict, standard: Verdict, is_tie: bool) -> Verdict:
    result = _against(runner, verdict, standard)
    wants_shots = runner.settings.mode == "both" and not verdict.route.steps
    if result.status == "agree" and not result.sampled and wants_shots:
        shots = _sampled_against(runner, verdict, standard)
        result = shots if shots.failed else replace(result, sampled=shots.sampled)
    note = f"compared with {standard.backend}"
    result = replace(result, backend=verdict.backend, notes=(*result.notes, note))
    if not result.failed:
        return result
    if is_tie:
        return replace(result, message=f"{result.message}; with no reference, either may be wrong")
    # With the majority's answer attached, the failure can be blamed and reproduced as any other.
    known = Case(verdict.case.written, verdict.case.program, _as_expected(standard))
    return replace(result, case=known)
