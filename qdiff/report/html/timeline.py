"""This module plots a campaign's findings over time, in percentages that fit any width."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

from qdiff.report.html.findings import Card
from qdiff.results.model import Stats

_MOST_TICKS = 5
_LONGEST_SECONDS = 1e9


@dataclass(frozen=True)
class Point:
    """A point marks when one finding was made."""

    x: float
    y: float
    when: str
    card: Card


@dataclass(frozen=True)
class Timeline:
    """A timeline is the plot of a campaign's findings over time."""

    points: list[Point]
    steps: str  # the data of an SVG path, in a box of 100 by 100
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]
    duration: str


def timeline(stats: Stats, cards: Mapping[str, Card]) -> Timeline | None:
    times = sorted(
        (seconds, name)
        for name, seconds in stats.found_seconds.items()
        if name in cards and 0 <= seconds < _LONGEST_SECONDS
    )
    if not times:
        return None
    end = max(1.0, times[-1][0], stats.seconds if stats.seconds < _LONGEST_SECONDS else 0)

    def x(seconds: float) -> float:
        return round(100 * seconds / end, 2)

    def y(count: int) -> float:
        return round(100 - 100 * count / len(times), 2)

    points = [
        Point(x(seconds), y(count), _duration(seconds), cards[name])
        for count, (seconds, name) in enumerate(times, 1)
    ]
    unit, symbol = (3600, "h") if end >= 3 * 3600 else (60, "min") if end >= 180 else (1, "s")
    return Timeline(
        points,
        "M0 100" + "".join(f"H{point.x}V{point.y}" for point in points) + "H100",
        {x(tick * unit): f"{tick:,} {symbol}" for tick in _ticks(end / unit)},
        {y(tick): f"{tick:,}" for tick in _ticks(len(times))},
        _duration(end),
    )


def _ticks(end: float) -> range:
    decade = 10 ** max(0, math.floor(math.log10(end / _MOST_TICKS)))
    step = next(decade * each for each in (1, 2, 5, 10) if end <= decade * each * _MOST_TICKS)
    return range(0, int(end) + 1, step)


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60:,} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"
