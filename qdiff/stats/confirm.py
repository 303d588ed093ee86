"""This rule turns p-values into a verdict: flag, and then confirm on fresh samples."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from qdiff.stats.compare import Evidence

FLAG_LEVEL = 1e-3
CONFIRM_FACTOR = 4
# The chance of any false alarm in a whole run, however long.
RUN_FALSE_ALARM_RISK = 1e-5
_LOOSEST_CONFIRM_LEVEL = 1e-6


@dataclass(frozen=True)
class Decision:
    """A decision says whether the samples differ.

    `evidence` is the last that was measured: the confirmation's, if there was one.
    """

    differs: bool
    evidence: Evidence


def confirm_level(comparisons: int) -> float:
    """Returns the p-value below which an alarm is confirmed.

    The two stages are independent, so a false alarm has chance FLAG_LEVEL times this.
    """
    return min(_LOOSEST_CONFIRM_LEVEL, RUN_FALSE_ALARM_RISK / (FLAG_LEVEL * max(1, comparisons)))


def decide(measure: Callable[[int, int], Evidence], shots: int, comparisons: int) -> Decision:
    """Judges one of a run's `comparisons`.

    `measure(shots, attempt)` is called with attempt 0 and, after a flag, with attempt 1. It must
    then draw every sample anew, on other seeds.
    """
    evidence = measure(shots, 0)
    if evidence.p_value >= FLAG_LEVEL:
        return Decision(False, evidence)
    evidence = measure(CONFIRM_FACTOR * shots, 1)
    return Decision(evidence.p_value < confirm_level(comparisons), evidence)
