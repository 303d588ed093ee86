"""The reference is an exact simulator that only judges.

It shares no code with any SDK, but for Stim, which `wide` uses and so does one PennyLane device.
"""

from qdiff.reference.density import simulate_noisy
from qdiff.reference.simulator import (
    EndlessLoop,
    Expected,
    OutOfReach,
    check_reach,
    check_width,
    simulate,
)
from qdiff.reference.starts import responses, simulate_each

__all__ = [
    "EndlessLoop",
    "Expected",
    "OutOfReach",
    "check_reach",
    "check_width",
    "responses",
    "simulate",
    "simulate_each",
    "simulate_noisy",
]
