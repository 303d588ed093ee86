"""A presentation is what a command says of its own results, as data that a page lays out.

It holds no markup, and no text that is laid out in columns.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# The gravest first. A label always says what the tone says.
Tone = Literal["bad", "doubtful", "good", "plain"]


@dataclass(frozen=True)
class SourceLine:
    """This is one line of a file of the user's."""

    file: str
    number: int
    text: str


@dataclass(frozen=True)
class Mark:
    """A mark is a few words that stand beside a line of the user's source."""

    line: SourceLine
    tone: Tone
    label: str
    findings: Sequence[str] = ()  # the ids of those that lead to the line


@dataclass(frozen=True)
class Fact:
    """A fact is a term, with what is said of it."""

    term: str
    text: str


@dataclass(frozen=True)
class Entry:
    """An entry is one thing that was judged, such as a test, a mutant or a line's calls."""

    title: str
    tone: Tone
    label: str
    facts: Sequence[Fact] = ()
    marks: Sequence[Mark] = ()  # the first is where it is
    edit: Sequence[str] = ()  # the lines of a unified diff, without its headings
    findings: Sequence[str] = ()


@dataclass(frozen=True)
class Cell:
    """This is one cell of a table."""

    text: str
    tone: Tone = "plain"
    detail: str = ""  # which the reader may unfold


@dataclass(frozen=True)
class Table:
    """A table has a heading for each column. The first cell of a row names the row."""

    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Section:
    """A section is a titled part of the page."""

    title: str
    sentences: Sequence[str] = ()
    entries: Sequence[Entry] = ()
    table: Table | None = None
    is_folded: bool = False

    @property
    def has_failure(self) -> bool:
        return any(entry.tone == "bad" for entry in self.entries)


@dataclass(frozen=True)
class Presentation:
    """A presentation holds a command's own headline and sections, and the source that they mark."""

    headline: str = ""  # in place of the report's title
    sentences: Sequence[str] = ()
    sections: Sequence[Section] = ()
    marks: Sequence[Mark] = ()  # besides those of the entries
    source: Sequence[SourceLine] = ()  # the lines to show around the marked ones
    has_every_result: bool = False  # so a grid of the results would only repeat it

    @property
    def all_marks(self) -> list[Mark]:
        """These are the entries' marks, and then the others."""
        entries = (entry for section in self.sections for entry in section.entries)
        return [*(mark for entry in entries for mark in entry.marks), *self.marks]
