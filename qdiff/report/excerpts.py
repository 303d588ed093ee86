"""This module chooses the lines of the user's source that a report holds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from qdiff._files import decode
from qdiff.inputs.listing import Line, Listing
from qdiff.results.presentation import Mark, SourceLine, Tone

_LINES_OF_A_SHORT_FILE = 60
_LINES_AROUND_A_MARK = 3
_LONGEST_LINE = 400


def lines_of(file: str, text: str) -> list[SourceLine]:
    """Returns the text's lines, numbered as an editor numbers them."""
    rows = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    return [_source_line(file, number, row) for number, row in enumerate(rows, 1)] if text else []


def lines_on_disk(file: str, path: Path) -> list[SourceLine]:
    """Returns a file's lines. What is gone has none, nor has a pipe, which cannot be read twice."""
    try:
        return lines_of(file, decode(path.read_bytes())) if path.is_file() else []
    except OSError:
        return []


def line_among(lines: Sequence[SourceLine], file: str, number: int) -> SourceLine:
    """Returns the line of that number, with no text if the file has no such line."""
    return lines[number - 1] if 0 < number <= len(lines) else SourceLine(file, number, "")


def marks_on(line: Line, tone: Tone, label: str) -> list[Mark]:
    """Returns the marks of a listing's line. Those on the Python behind it, if any, come first."""
    places = (_source_line(each.file, each.number, each.text) for each in (*line.python, line))
    return [Mark(place, tone, label) for place in places]


def excerpt(lines: Sequence[SourceLine], marks: Iterable[Mark]) -> list[SourceLine]:
    """Returns all the lines of a short file, and of a long one those near a mark."""
    if len(lines) <= _LINES_OF_A_SHORT_FILE:
        return list(lines)
    reach = range(-_LINES_AROUND_A_MARK, _LINES_AROUND_A_MARK + 1)
    marked = {mark.line.number for mark in marks if mark.line.file == lines[0].file}
    near = {number + step for number in marked for step in reach}
    return [line for line in lines if line.number in near]


def excerpt_of(listing: Listing, marks: Iterable[Mark]) -> list[SourceLine]:
    """Returns the excerpt of a circuit's own text."""
    file = listing.name if listing.python is None else listing.line_at(0).file
    return excerpt(lines_of(file, listing.written), marks)


def _source_line(file: str, number: int, text: str) -> SourceLine:
    if len(text) > _LONGEST_LINE:
        text = f"{text[:_LONGEST_LINE]}..."
    return SourceLine(file, number, text)
