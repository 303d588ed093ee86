"""Compares exact results: probabilities, and states up to a global phase."""

from __future__ import annotations

import numpy as np

from qdiff.ir.distribution import Distribution, side_by_side
from qdiff.ir.matrices import Amplitudes
from qdiff.oracles.runner import Run
from qdiff.oracles.verdict import Verdict
from qdiff.reference import Expected

# Past this, agreement says too little to be called agreement.
_LOOSEST_TOLERANCE = 0.1
_CLOSE_ANYWAY = 1e-3


def judge_exact(
    run: Run, expected: Expected, probabilities: Distribution, state: Amplitudes | None
) -> Verdict:
    tolerance = run.tolerance
    ours, theirs = side_by_side(expected.probabilities, probabilities)
    distance = float(np.abs(ours - theirs).sum() / 2)
    apart = None
    keeps_state = all(promise.keeps_state for promise in run.reply.promises)
    if keeps_state and state is not None and expected.state is not None:
        apart = state_distance(expected.state, state) if state.size == expected.state.size else None
    figures = {
        "distance": distance,
        "state_distance": apart,
        "tolerance": tolerance,
        "probabilities": probabilities,
    }
    if distance > tolerance:
        message = f"the probabilities are off by {distance:.3g}"
        return run.verdict("differ", oracle="exact", message=message, **figures)
    if apart is not None and not apart <= tolerance:
        message = f"the probabilities agree, but the state is off by {apart:.3g}"
        return run.verdict("differ", oracle="state", message=message, **figures)
    if tolerance > _LOOSEST_TOLERANCE and max(distance, apart or 0) > _CLOSE_ANYWAY:
        message = f"its precision allows an error of {tolerance:.2g} on a circuit of this size"
        return run.verdict("inconclusive", message=message, **figures)
    return run.verdict("agree", **figures)


def state_distance(first: Amplitudes, second: Amplitudes) -> float:
    """In norm, at the best global phase. 1 - fidelity would lose half the digits."""
    overlap = np.vdot(second, first)
    phase = overlap / abs(overlap) if abs(overlap) > 0 else 1.0
    return float(np.linalg.norm(first - phase * second))
