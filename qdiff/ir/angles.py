"""This module says which angles count as simpler than others."""

from math import pi

_SIMPLEST = [0.0, pi, pi / 2, -pi / 2, pi / 4, -pi / 4, 1.0, -1.0, 2 * pi]


def simpler_angles(angle: float) -> list[float]:
    if angle in _SIMPLEST:
        return _SIMPLEST[: _SIMPLEST.index(angle)]
    return _SIMPLEST if round(angle, 1) == angle else [*_SIMPLEST, round(angle, 1)]
