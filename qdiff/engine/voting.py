"""Where there is no reference, routes are compared with each other.

This is a vote, and two SDKs can be wrong alike, so every such verdict says how it was reached.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from qdiff.config.options import Options
from qdiff.engine.engine import Engine
from qdiff.oracles import Verdict
from qdiff.oracles.exact import EXACT
from qdiff.oracles.peers import AgainstPeers, ShotsAgainstPeer, compare_answers


def vote(engine: Engine, verdicts: Sequence[Verdict], options: Options) -> list[Verdict]:
    def by_shots(verdict: Verdict, standard: Verdict) -> Verdict:
        assert standard.unjudged
        oracle = ShotsAgainstPeer(verdict.case, standard.unjudged)
        return engine.examine(verdict.case, verdict.route, options, oracle)

    def against(verdict: Verdict, standards: Sequence[Verdict]) -> Verdict:
        if not (verdict.probabilities and standards[0].probabilities):
            return by_shots(verdict, standards[0])
        assert verdict.unjudged and standards[0].unjudged
        result = compare_answers(verdict.unjudged, standards[0].unjudged)
        peers = [each.route for each in standards if each.probabilities][:2]
        return replace(result, asked=AgainstPeers(peers), notes=verdict.notes)

    def final(verdict: Verdict, standards: Sequence[Verdict], is_tie: bool) -> Verdict:
        result = against(verdict, standards)
        wants_shots = options.mode == "both" and not verdict.route.steps
        if result.status == "agree" and not result.sampled and wants_shots:
            shots = by_shots(verdict, standards[0])
            result = shots if shots.failed else replace(result, sampled=shots.sampled)
        note = f"compared with {standards[0].backend}"
        result = replace(result, backend=verdict.backend, notes=(*result.notes, note))
        if not (result.failed and is_tie):
            return result
        # Neither side is a standard by which to reduce the other, or to write it a script.
        message = f"{result.message}; with no reference, either may be wrong"
        return replace(result, message=message, asked=EXACT, expected=None)

    waiting = [verdict for verdict in verdicts if verdict.unjudged]
    # Exact results, and of those the most precise, make the best standards.
    waiting.sort(key=lambda each: (each.probabilities is None, each.tolerance or 0))
    camps: list[list[Verdict]] = []
    for verdict in waiting:
        if camp := next((each for each in camps if not against(verdict, each).failed), None):
            camp.append(verdict)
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
        others = camps[1] if is_tie and camp is camps[0] else camps[0]
        for verdict in camp:
            judged[id(verdict)] = final(verdict, [o for o in others if o is not verdict], is_tie)
    return [replace(judged.get(id(verdict), verdict), unjudged=None) for verdict in verdicts]
