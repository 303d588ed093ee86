"""An exact simulator that shares no code with any SDK. It only judges."""

from qdiff.reference.simulator import EndlessLoop, Expected, OutOfReach, simulate

__all__ = ["EndlessLoop", "Expected", "OutOfReach", "simulate"]
