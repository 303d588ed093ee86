"""This module lays out the user's source, with each mark beside its line."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from typing import get_args

from qdiff.results.presentation import Mark, Presentation, SourceLine, Tone

_TONES: tuple[Tone, ...] = get_args(Tone)


@dataclass
class Row:
    """A row is one line of a listing, with its marks."""

    line: SourceLine
    anchor: str
    labels: Counter[tuple[Tone, str]] = field(default_factory=Counter)
    entries: dict[tuple[Tone, str], str] = field(default_factory=dict)  # each label's first anchor
    findings: list[str] = field(default_factory=list)

    @property
    def gravest_first(self) -> list[tuple[Tone, str]]:
        return sorted(self.labels, key=lambda label: _TONES.index(label[0]))

    @property
    def tone(self) -> Tone:
        return self.gravest_first[0][0] if self.labels else "plain"


class Source:
    """This holds the listing of each file, and the links between its lines and the entries."""

    def __init__(self, presentation: Presentation) -> None:
        self._rows: dict[tuple[str, int], Row] = {}
        self._leads: dict[str, list[Row]] = {}
        for section_number, section in enumerate(presentation.sections, 1):
            for number, entry in enumerate(section.entries, 1):
                for mark in entry.marks:
                    self._add(mark, self.entry_anchor(section_number, number))
        for mark in presentation.marks:
            self._add(mark, "")
        for line in presentation.source:
            self.row_of(line)

    @staticmethod
    def entry_anchor(section: int, entry: int) -> str:
        return f"entry-{section}-{entry}"

    def row_of(self, line: SourceLine) -> Row:
        place = line.file, line.number
        if place not in self._rows:
            self._rows[place] = Row(line, f"line-{len(self._rows) + 1}")
        return self._rows[place]

    def rows_of_finding(self, name: str) -> list[Row]:
        """Returns the lines that a finding leads to."""
        return self._leads.get(name, [])

    def files(self) -> dict[str, list[Row]]:
        """Returns each file's rows in order. The files come in the order of their first marks."""
        files: dict[str, list[Row]] = {}
        for row in self._rows.values():
            files.setdefault(row.line.file, []).append(row)
        return {name: sorted(rows, key=lambda e: e.line.number) for name, rows in files.items()}

    def _add(self, mark: Mark, entry: str) -> None:
        row, label = self.row_of(mark.line), (mark.tone, mark.label)
        row.labels[label] += 1
        row.entries.setdefault(label, entry)
        for name in mark.findings:
            if name not in row.findings:
                row.findings.append(name)
                self._leads.setdefault(name, []).append(row)
