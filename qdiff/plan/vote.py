"""Where there is no reference, routes are compared with each other.

This is a vote, and two SDKs can be wrong alike, so every such verdict says how it was reached.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.checks import Answer, Plan, Task, Verdict, ask
from qdiff.config.options import Options
from qdiff.oracles.against_peers import AgainstPeers
from qdiff.oracles.exact import EXACT, ForVote
from qdiff.oracles.shots_against_peer import ShotsAgainstPeer
from qdiff.plan.route import examine
from qdiff.results.status import Untested

_Camp = list[Verdict]  # of routes that agree with each other


def vote(verdicts: Sequence[Verdict], options: Options) -> Plan[list[Verdict]]:
    """Returns one circuit's verdicts, with those that waited for a vote replaced by its result."""
    waiting = [verdict for verdict in verdicts if isinstance(verdict.detail, ForVote)]
    if len(waiting) < 2:
        return list(verdicts)
    # Exact results, and of those the most precise, make the best standards.
    waiting.sort(key=lambda each: (each.detail.probabilities is None, each.detail.tolerance or 0))
    camps = yield from _camps(waiting, options)
    is_one_sdk = len({verdict.backend.installation for verdict in waiting}) == 1

    def strength(camp: _Camp) -> int:
        """Counts a camp's votes.

        An SDK's routes share its faults, so against others they count once.
        """
        return len(camp if is_one_sdk else {verdict.backend.installation for verdict in camp})

    camps.sort(key=strength, reverse=True)
    is_tie = len(camps) > 1 and strength(camps[0]) == strength(camps[1])
    judged: dict[int, Verdict] = {}
    for camp in camps:
        others = camps[1] if is_tie and camp is camps[0] else camps[0]
        for verdict in camp:
            standards = [other for other in others if other is not verdict]
            result = yield from _final(verdict, standards, options)
            judged[id(verdict)] = _undecided(result) if is_tie and result.has_failed else result
    return [judged.get(id(verdict), verdict) for verdict in verdicts]


def _camps(waiting: Sequence[Verdict], options: Options) -> Plan[list[_Camp]]:
    camps: list[_Camp] = []
    for verdict in waiting:
        for camp in camps:
            if not (yield from _against(verdict, camp, options)).has_failed:
                camp.append(verdict)
                break
        else:
            camps.append([verdict])
    return camps


def _final(verdict: Verdict, standards: _Camp, options: Options) -> Plan[Verdict]:
    result = yield from _against(verdict, standards, options)
    wants_shots = options.mode == "both" and not verdict.route.steps
    if result.status == "agree" and not result.detail.counts and wants_shots:
        shots = yield from _by_shots(verdict, standards[0], options)
        result = shots if shots.has_failed else replace(result, companions=(shots.detail,))
    if result.has_held and verdict.ending is Untested.PARTLY_CHECKED:
        result = replace(result, ending=verdict.ending, message=verdict.message)
    return replace(result, backend=verdict.backend).noting(f"compared with {standards[0].backend}")


def _undecided(failure: Verdict) -> Verdict:
    """Marks a failure as a tie, in which neither side is a standard for reduction or a script."""
    message = f"{failure.message}; with no reference, either may be wrong"
    detail = replace(failure.detail, expected=None)
    return replace(failure, message=message, asked=EXACT, detail=detail)


def _against(verdict: Verdict, standards: _Camp, options: Options) -> Plan[Verdict]:
    if not (verdict.detail.probabilities and standards[0].detail.probabilities):
        return (yield from _by_shots(verdict, standards[0], options))
    peers = [each.route for each in standards if each.detail.probabilities][:2]
    answers = _answer(verdict), _answer(standards[0])
    result = yield from ask(_task(verdict, options), AgainstPeers(peers), answers)
    return replace(result, notes=verdict.notes)


def _by_shots(verdict: Verdict, standard: Verdict, options: Options) -> Plan[Verdict]:
    return examine(_task(verdict, options), ShotsAgainstPeer(verdict.case, _answer(standard)))


def _answer(verdict: Verdict) -> Answer:
    assert isinstance(verdict.detail, ForVote)
    return verdict.detail.answer


def _task(verdict: Verdict, options: Options) -> Task:
    return Task(verdict.case, verdict.route, options, _answer(verdict).catalogue)
