"""This module makes pieces of Markdown, in which a user's text stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from qdiff._text import printable
from qdiff.report.wording import one_line

_ROWS = 200
_PIPE = "\\|"


def table(headings: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows[:_ROWS]]
    grid = "\n".join(f"| {' | '.join(c.replace('|', _PIPE) for c in line)} |" for line in lines)
    return grid + (f"\n\nAnd {len(rows) - _ROWS:,} more." if len(rows) > _ROWS else "")


def text(words: str, width: int = 200) -> str:
    return re.sub(r"[\\`*_\[\]<>&#~!@$]", r"\\\g<0>", one_line(words, width))


def _ticks(words: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", words))])


def code(words: str) -> str:
    line = one_line(words, 400)
    ticks, gap = _ticks(line, 1), " " if "`" in line or not line else ""
    return f"{ticks}{gap}{line}{gap}{ticks}"


def fenced(words: str, language: str) -> str:
    fence = _ticks(words, 3)
    return f"{fence}{language}\n{printable(words).rstrip()}\n{fence}"
