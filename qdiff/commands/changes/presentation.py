"""This module presents a change's lines: which ran, which did not, and which a finding runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from qdiff._text import counted
from qdiff.commands.changes.difference import Difference
from qdiff.commands.changes.statements import lines_at
from qdiff.commands.changes.summary import NO_CODE, share_that_ran
from qdiff.report import excerpts
from qdiff.results.finding import Finding
from qdiff.results.presentation import Entry, Fact, Mark, Presentation, Section, SourceLine, Tone

_MEANING = (
    "A statement is marked at its first line, and a deleted one at its neighbour."
    " The run says nothing of one that no case ran."
)


def presentation(
    checkout: Path, difference: Difference, ran: set[int], cases: int, findings: Sequence[Finding]
) -> Presentation:
    """`checkout` is the copy that was tested, and `ran` numbers the watched statements that ran."""
    changed = [each for each in difference.watched if each.is_changed]
    unrun, places = difference.unrun(ran), _places(findings)
    entries, run_marks, source = list[Entry](), list[Mark](), list[SourceLine]()
    for path in sorted({each.file for each in changed}):
        file = path.as_posix()
        # A link in a stranger's change must not bring a file from elsewhere into the report.
        is_inside = (checkout / path).resolve().is_relative_to(checkout.resolve())
        lines = excerpts.lines_on_disk(file, checkout / path) if is_inside else []
        missed = {each.line for each in unrun if each.file == path}
        numbers = sorted(each.line for each in changed if each.file == path)
        marks = [
            _mark(excerpts.line_among(lines, file, n), n in missed, places.get((file, n), []))
            for n in numbers
        ]
        entries.append(_entry(file, marks, len(marks) - len(missed)))
        run_marks += (each for each in marks if each.tone == "good")
        source += excerpts.excerpt(lines, marks)
    entries.sort(key=lambda each: (each.tone != "bad", each.tone == "good"))
    sections = [Section("Changed files", [_MEANING], entries)] if entries else []
    if unwatched := list(_unwatched(difference)):
        sections.append(Section("Other changed files", entries=unwatched))
    sentences = [NO_CODE] if difference.is_empty else share_that_ran(difference, ran, cases)
    return Presentation("", sentences, sections, run_marks, source)


def _places(findings: Sequence[Finding]) -> dict[tuple[str, int], list[str]]:
    """Returns, by file and line, the findings that lead there."""
    places: dict[tuple[str, int], list[str]] = {}
    for finding in findings:
        for place in (each for text in finding.changed_lines for each in lines_at(text)):
            places.setdefault(place, []).append(finding.id)
    return places


def _mark(line: SourceLine, is_unrun: bool, findings: Sequence[str]) -> Mark:
    if findings:
        return Mark(line, "bad", "changed, in a finding", findings)
    return (
        Mark(line, "doubtful", "changed, not run")
        if is_unrun
        else Mark(line, "good", "changed, ran")
    )


def _entry(file: str, marks: Sequence[Mark], ran: int) -> Entry:
    findings = list(dict.fromkeys(name for mark in marks for name in mark.findings))
    ending: tuple[Tone, str] = ("good", "ran") if ran == len(marks) else ("doubtful", "not all ran")
    if findings:
        ending = "bad", "has a finding"
    facts = [Fact("Ran", f"{ran:,} of {counted(len(marks), 'changed statement')}")]
    troubled = sorted((e for e in marks if e.tone != "good"), key=lambda e: e.tone != "bad")
    return Entry(file, *ending, facts, troubled, findings=findings)


def _unwatched(difference: Difference) -> Iterator[Entry]:
    for file in difference.opaque:
        why = Fact("Why", "it may bear on a result, but qdiff cannot tell which of its lines ran")
        yield Entry(file.as_posix(), "doubtful", "not followed", [why])
    for file in difference.unbuilt:
        why = Fact("Why", "it is no part of what was built")
        yield Entry(file.as_posix(), "doubtful", "not tested", [why])
