"""This module presents tests and assertions, each with the lines that it points at."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from qdiff.assertions.reader import Asserting
from qdiff.commands.test import assertion_report, suite_report
from qdiff.inputs.listing import Listing
from qdiff.report import excerpts, wording
from qdiff.results.model import CircuitReport, Result
from qdiff.results.presentation import (
    Cell,
    Entry,
    Fact,
    Mark,
    Presentation,
    Section,
    SourceLine,
    Table,
    Tone,
)
from qdiff.suites.assertion_checker import Outcome
from qdiff.suites.coverage import Coverage
from qdiff.suites.runner import Tested

_ENDINGS: dict[str, tuple[Tone, str]] = {"differ": ("bad", "failed"), "agree": ("good", "passed")}
_NOT_JUDGED: tuple[Tone, str] = "doubtful", "not judged"
_SUSPECTS = "Under an assertion are the lines that can have made it fail, the latest first."
_NO_SUSPECT = (
    "A test sees only the circuit's outcomes, so it blames no line. If an earlier version passes,"
    " qdiff locate names the line at fault."
)


@dataclass
class Presenter:
    """A presenter gathers the parts of one run of `qdiff test`, as the run comes to each."""

    listing: Listing
    sentences: list[str] = field(default_factory=list)
    _sections: list[Section] = field(default_factory=list)
    _coverage: list[Section] = field(default_factory=list)
    _passes: list[Mark] = field(default_factory=list)
    _suite_lines: list[SourceLine] = field(default_factory=list)
    _results: list[Result] = field(default_factory=list)

    def add_tests(
        self, suite: Path, results: Sequence[Tested], reports: Sequence[CircuitReport]
    ) -> None:
        """Takes in a suite's results, and the report on each of its tests."""
        self._suite_lines = lines = excerpts.lines_on_disk(str(suite), suite)
        tests = {id(each.test): each.test for each in results}.values()
        entries = []
        for test, report in zip(tests, reports, strict=True):
            line = excerpts.line_among(lines, str(suite), test.line or 1)
            title = f"{test.name} ({suite_report.input_words(test.state)})"
            entries.append(_entry(title, report, [Mark(line, *_ending(report))]))
        self._add("Tests", _NO_SUSPECT, entries, reports)
        if sees := [each.detectable for each in results if each.detectable]:
            self.sentences.append(f"Shots could miss a difference below {max(sees):.2g}.")

    def add_assertions(
        self, asserting: Asserting, outcomes: Sequence[Outcome], reports: Sequence[CircuitReport]
    ) -> None:
        """Takes in the assertions' outcomes, and the report on each assertion."""
        grouped, entries = assertion_report.by_claim(asserting, outcomes), []
        for (claim, own), report in zip(grouped.items(), reports, strict=True):
            marks = excerpts.marks_on(asserting.line_of(claim), *_ending(report))
            for line in assertion_report.causes_of(asserting, own[0]) if own else []:
                marks += excerpts.marks_on(line, "doubtful", "suspect")
            entries.append(_entry(f"assert {claim.text}", report, marks))
        self._add("Assertions", _SUSPECTS, entries, reports)

    def add_coverage(self, coverage: Coverage) -> None:
        rows = [list(map(Cell, row)) for row in suite_report.coverage_rows(coverage)]
        entries = [
            Entry(
                "No test sees all that this line can do",
                "doubtful",
                "not covered",
                [Fact("No test sees that", event) for event in gap.missed],
                excerpts.marks_on(gap.line, "doubtful", "not covered"),
            )
            for gap in coverage.gaps
        ]
        table = Table(["Measure", "Share", "Covered"], rows)
        notes = suite_report.coverage_notes(coverage)
        self._coverage = [Section("Coverage", notes, entries, table)]

    def presentation(self) -> Presentation:
        tallies = [Section("By backend", table=_tallies(self._results))] if self._results else []
        sections = [*self._sections, *tallies, *self._coverage]
        marks = Presentation(sections=sections, marks=self._passes).all_marks
        source = excerpts.excerpt_of(self.listing, marks)
        source += excerpts.excerpt(self._suite_lines, (e for e in marks if e.tone != "good"))
        shown = set(source)
        passes = [mark for mark in self._passes if mark.line in shown]
        return Presentation("", self.sentences, sections, passes, source)

    def _add(
        self, noun: str, advice: str, entries: Sequence[Entry], reports: Sequence[CircuitReport]
    ) -> None:
        self._results += (result for report in reports for result in report.results)
        self._passes += (mark for e in entries if e.tone == "good" for mark in e.marks)
        if failed := [each for each in entries if each.tone == "bad"]:
            self._sections.append(Section(f"{noun} that failed", [advice], failed))
        if unjudged := [each for each in entries if each.tone == "doubtful"]:
            self._sections.append(Section(f"{noun} that were not judged", entries=unjudged))


def _ending(report: CircuitReport) -> tuple[Tone, str]:
    return _ENDINGS.get(report.verdict, _NOT_JUDGED)


def _entry(title: str, report: CircuitReport, marks: Sequence[Mark]) -> Entry:
    findings = dict.fromkeys(name for each in report.results for name in each.findings)
    return Entry(title, *_ending(report), list(_facts(report)), marks, findings=list(findings))


def _facts(report: CircuitReport) -> Iterator[Fact]:
    backends: dict[str, list[str]] = defaultdict(list)
    for result in sorted(report.results, key=lambda each: each.status == "agree"):
        backends[_in_words(result)].append(result.backend)
    yield from (Fact(f"On {', '.join(names)}", words) for words, names in backends.items())
    yield from (Fact("Not judged", where) for where in report.unjudged)


def _in_words(result: Result) -> str:
    if not result.is_judged:
        return f"not judged: {wording.why_untested(result)}"
    if result.status == "agree":
        return "it passed"
    return result.message if result.status == "differ" else f"{result.status}: {result.message}"


def _tallies(results: Sequence[Result]) -> Table:
    counts: dict[str, Counter[Tone]] = defaultdict(Counter)
    for each in results:
        tone: Tone = "bad" if each.has_failed else "good" if each.is_judged else "doubtful"
        counts[each.backend][tone] += 1
    tones: tuple[Tone, ...] = "good", "bad", "doubtful"
    rows = [
        [Cell(backend), *(Cell(f"{own[e]:,}", e if own[e] else "plain") for e in tones)]
        for backend, own in counts.items()
    ]
    return Table(["Backend", "Passed", "Failed", "Not judged"], rows)
