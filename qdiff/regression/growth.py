"""This module tells how a compiler's output has grown or shrunk, and how much growth is allowed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from qdiff._errors import UsageError
from qdiff.results.model import Change, ChangeKind, Quality

_FIELDS = {"depth": "depth", "two-qubit": "two_qubit"}


def parse_growth(text: str | None) -> dict[str, float] | None:
    """Returns each measure's allowed growth, as a share."""
    if text is None:
        return None
    parts = [
        re.fullmatch(r"\s*(depth|two-qubit)\s*=\s*(\d+(?:\.\d+)?)\s*%\s*", e)
        for e in text.split(",")
    ]
    if not all(parts):
        raise UsageError(f"--max-growth is written as depth=5%,two-qubit=0%, not {text!r}")
    return {each[1]: float(each[2]) / 100 for each in parts if each}


def growth(
    circuit: str,
    route: str,
    before: Quality | None,
    after: Quality | None,
    allowed: Mapping[str, float],
) -> Iterator[Change]:
    """Yields a change for each measure that has grown or shrunk.

    Means over different seeds are not compared. Times are shown, and never count.
    """
    if not (before and after) or before.seeds != after.seeds:
        return
    times = ""
    if before.seconds:
        times = f"; compiled in {before.seconds:.2g} s, then {after.seconds:.2g} s"
    for name, field in _FIELDS.items():
        old, new = getattr(before, field), getattr(after, field)
        if abs(new - old) > 1e-9:
            is_worse = name in allowed and new > old * (1 + allowed[name]) + 1e-9
            share = f"{new / old - 1:+.1%}" if old else "from nothing"
            message = share + (f", past {allowed[name]:.0%}" if is_worse else "") + times
            kind: ChangeKind = "grown" if new > old else "shrunk"
            yield Change(
                kind, circuit, route, f"{name} {old:g}", f"{new:g} ({message})", "", (), is_worse
            )
