"""This module decides equivalence by the references for wide circuits."""

from __future__ import annotations

from qdiff.equiv.conclusion import Conclusion, Limits, Witness
from qdiff.equiv.pair import Pair
from qdiff.inputs.states import State
from qdiff.reference.wide.circuits import WideCircuit, within_reach
from qdiff.reference.wide.comparison import compare
from qdiff.reference.wide.sides import Side

_WHOLE_METHODS = "stabilizers", "sparse states"  # the others allow the tolerance on each qubit


def compare_wide(pair: Pair, kind: str, limits: Limits) -> Conclusion | None:
    """Returns what the wide references conclude, or None if no method reaches the circuits."""
    answer = _compare(pair, kind, limits)
    if (answer and answer.is_decided) or len(pair.inputs) == pair.width:
        return answer
    # Light cones prove nothing where a qubit that starts at 0 makes an observable random.
    general = _compare(pair.on_all_inputs(), kind, limits)
    return general if general and general.verdict == "equivalent" else answer


def _compare(pair: Pair, kind: str, limits: Limits) -> Conclusion | None:
    if kind == "outcomes" and len(pair.first.output_bits) != len(pair.second.output_bits):
        return None
    ends = None if kind == "outcomes" else range(pair.width)
    circuits = pair.first, pair.second
    sides = within_reach(
        lambda: [Side(WideCircuit(each), pair.inputs, ends, each.output_bits) for each in circuits]
    )
    if not (sides and (judgement := compare(sides[0], sides[1], limits.tolerance, limits.seed))):
        return None
    method, found, unseen, _ = judgement
    if found and kind == "channels" and method == "product states" and not found.factors:
        return None  # an overlap would count what a reset has discarded
    if found:
        witness = Witness(State(found.letters[::-1]))
        message = found.message
        if found.figures:
            message = "{} is {:.6g} in A, and in B {:.6g}".format(*found.figures)
        return Conclusion("not equivalent", method, f"by {method}: {message}", witness=witness)
    if not unseen and method not in _WHOLE_METHODS:
        share = compare(sides[0], sides[1], limits.tolerance / pair.width, limits.seed)
        if not share or share.difference or share.unseen:
            unseen = "whether small differences on many qubits add up"
    if unseen:
        return Conclusion("no difference found", method, f"by {method}, which do not see {unseen}")
    return Conclusion("equivalent", method, f"proved by {method}", confidence=1)
