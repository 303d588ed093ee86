"""This module presents the edits that are to blame, at their lines of the bad version."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from qdiff._text import counted
from qdiff.commands.locate import report
from qdiff.commands.locate.guilty_edits import Change, Located
from qdiff.inputs.listing import Line, Listing
from qdiff.report import excerpts
from qdiff.results.presentation import Entry, Fact, Presentation, Section

_MOST_NAMED = 3


def presentation(
    good: Listing, bad: Listing, held_to: str, located: Located, notes: Sequence[str]
) -> Presentation:
    if not located.failure:
        sentences = [report.no_worse(good, bad, held_to), *notes]
        return Presentation("No edit is to blame", sentences, has_every_result=True)
    groups = groupby(located.changes, lambda each: each.place)
    entries = [_entry(place, list(changes)) for place, changes in groups]
    sentences = [
        f"Judged by {report.STANDARDS[held_to]}, {good.name} passes and {bad.name} fails.",
        f"How it fails: {located.failure}",
    ]
    has_harmless_edits = located.edits > len(located.changes)
    remedy = report.remedy(located) if has_harmless_edits else report.TAKE_BACK
    return Presentation(
        _headline(entries),
        sentences,
        [Section("Edits to blame", [remedy], entries)],
        source=excerpts.excerpt_of(bad, (mark for each in entries for mark in each.marks)),
        has_every_result=True,
    )


def _headline(entries: Sequence[Entry]) -> str:
    lines = list(dict.fromkeys(each.marks[0].line for each in entries))
    files = {line.file for line in lines}
    if len(files) != 1 or len(lines) > _MOST_NAMED:
        return f"The fault is in {counted(len(lines), 'line')}"
    numbers = ", ".join(map(str, sorted(line.number for line in lines)))
    return f"The fault is at {'lines' if lines[1:] else 'line'} {numbers} of {files.pop()}"


def _entry(place: Line, changes: Sequence[Change]) -> Entry:
    removed = [each.removed for each in changes if each.removed]
    is_added = len(removed) < len(changes)
    if is_added:
        title, label = "This line was " + ("changed" if removed else "added"), "at fault"
    else:
        title, label = f"{counted(len(removed), 'line')} went missing here", "missing here"
    edit = [*(f"-{line.text}" for line in removed), f"{'+' if is_added else ' '}{place.text}"]
    facts = [
        Fact("The good version had", f"{each.file}:{each.number}: {each.text.strip()}")
        for line in removed
        for each in line.python
    ]
    return Entry(title, "bad", "at fault", facts, excerpts.marks_on(place, "bad", label), edit)
