"""This module says how much of a change was run, and writes annotations for GitHub."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from qdiff._text import counted
from qdiff.commands.changes.difference import Difference
from qdiff.commands.changes.statements import as_places
from qdiff.report import wording
from qdiff.results.model import Report

NO_CODE = "No code that qdiff tests has changed."

_LINES_OF_PLACES = 5  # further files share the last line
# GitHub's escapes for the text of a workflow command, and for its properties.
_IN_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def summary_of(difference: Difference, ran: set[int], cases: int) -> Iterator[str]:
    """Yields the lines that say what a green run does and does not show."""
    yield from share_that_ran(difference, ran, cases)
    if places := as_places(difference.unrun(ran)):
        is_long = len(places) > _LINES_OF_PLACES
        folder = os.path.commonpath(map(os.path.dirname, places)) if is_long else ""
        yield f"No case ran these changed lines{folder and f', in {folder}'}:"
        places = [each.removeprefix(f"{folder}/") for each in places]
        rest = " ".join(places[_LINES_OF_PLACES - 1 :])
        yield from (f"  {each}" for each in (*places[: _LINES_OF_PLACES - 1], rest) if each)
    if difference.opaque:
        yield f"Not followed line by line: {' '.join(map(str, difference.opaque))}"
    if difference.unbuilt:
        yield f"Not built, and so not tested: {_by_folder(difference.unbuilt)}"


def share_that_ran(difference: Difference, ran: set[int], cases: int) -> list[str]:
    """Returns the line on how much of the change ran, if any statement was watched."""
    changed, unrun = sum(each.is_changed for each in difference.watched), difference.unrun(ran)
    share = f"{changed - len(unrun):,} of {counted(changed, 'changed statement')} ran. "
    line = f"{share if changed else ''}{counted(cases, 'case')} ran the code around the change."
    return [line] if difference.watched else []


def _by_folder(files: Sequence[Path]) -> str:
    """Names a few files, or else counts those in each top folder."""
    if len(files) <= _LINES_OF_PLACES:
        return " ".join(map(str, files))
    counts = Counter(each.parts[0] for each in files)
    return ", ".join(f"{counted(count, 'file')} of {name}" for name, count in counts.items())


def workflow_commands(report: Report, difference: Difference, ran: set[int]) -> Iterator[str]:
    """Yields a workflow command for each finding and loss, and for each file with unrun lines."""
    for finding in (each for each in report.findings if each.confirmed):
        place = finding.changed_lines[0] if finding.changed_lines else ""
        yield _command(
            "error", place, wording.headline(finding), f"{finding.message}\n{finding.qasm}"
        )
    for change in (each for each in report.changes if each.is_worse):
        yield _command("error", "", f"{change.backend} no longer takes a circuit", change.message)
    for place in as_places(difference.unrun(ran)):
        yield _command("notice", place, "No case ran these changed lines", place)


def _command(level: str, place: str, title: str, text: str) -> str:
    file, _, lines = place.rpartition(":")
    properties = {"file": file, "line": lines.replace("-", ",").partition(",")[0], "title": title}
    pairs = (
        f"{name}={value.translate(_IN_PROPERTY)}" for name, value in properties.items() if value
    )
    return f"::{level} {','.join(pairs)}::{text.translate(_IN_TEXT)}\n"
