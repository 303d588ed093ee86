"""A router that gives no layout may move the qubits, and may do nothing else."""

from __future__ import annotations

import numpy as np

from qdiff.checks import Verdict
from qdiff.ir.compact import added_bits
from qdiff.ir.distribution import Distribution, side_by_side
from qdiff.workers.user_pass import user_passes

_MOST_TRIES = 5000  # only very symmetric outcomes take more than the square of their width
_ROUNDING = 1e-12


def has_moved_unmeasured_qubits(verdict: Verdict) -> bool:
    """Says whether a user's pass that keeps only outcomes gave the right ones on other qubits.

    Where the output holds no layout, only measurements could say where each qubit has gone.
    """
    answer, detail = verdict.answer, verdict.detail
    if not (answer and user_passes(verdict.route) and added_bits(verdict.case.written)):
        return False
    if answer.keeps_state or not (detail.probabilities and detail.expected):
        return False
    sizes = answer.reply.sizes
    unread = max(0, sizes[-1].qubits - min(sizes[0].qubits, verdict.case.circuit.num_qubits))
    right, tolerance = detail.expected.probabilities, detail.tolerance or 0
    return is_rearranged(detail.probabilities, right, unread, tolerance)


def is_rearranged(seen: Distribution, right: Distribution, unread: int, tolerance: float) -> bool:
    """Says whether the bits that were seen are the right ones in another order.

    So many as are `unread` may have changed places with a new qubit, which is 0.
    """
    ours, theirs = _chances_of_one(right), _chances_of_one(seen)
    tolerance += _ROUNDING
    pending: list[list[int | None]] = [[]]
    for _ in range(_MOST_TRIES):
        if not pending:
            break
        places = pending.pop()
        bit = len(places)
        one, other = side_by_side(right.select(places), seen.select(range(bit)))
        if np.abs(one - other).sum() / 2 > tolerance:
            continue
        if bit == seen.width:
            return True
        if places.count(None) < unread and theirs[bit] <= tolerance:
            pending.append([*places, None])
        alike = (e for e in range(right.width) if abs(ours[e] - theirs[bit]) <= tolerance)
        pending += ([*places, each] for each in alike if each not in places)
    return False


def _chances_of_one(outcomes: Distribution) -> list[float]:
    ones = ((outcomes.keys >> bit & 1).astype(bool) for bit in range(outcomes.width))
    return [float(outcomes.weights[each].sum()) for each in ones]
