"""This module presents the score, and each mutant at the line that it edits."""

from __future__ import annotations

from dataclasses import astuple

from qdiff._text import counted
from qdiff.commands.mutate import report
from qdiff.commands.mutate.report import Scored
from qdiff.commands.mutate.score import Fate, Judged
from qdiff.report import excerpts
from qdiff.report.wording import percent
from qdiff.results.presentation import Cell, Entry, Fact, Presentation, Section, Table, Tone

# The tone and the section of each fate, in the order of the page.
_FATES: dict[Fate, tuple[Tone, str]] = {
    "survived": ("bad", "Mutants that survived"),
    "undecided": ("doubtful", "Undecided mutants"),
    "killed": ("good", "Killed mutants"),
    "equivalent": ("plain", "Equivalent mutants"),
}
_MEANING = (
    "A mutant is the circuit with one planted mistake. It is killed if a test notices, and"
    " equivalent if none could. The score is the share that was killed, of those that are not"
    " equivalent."
)


def presentation(scored: Scored, verdict: str | None) -> Presentation:
    """`verdict` says why the score does not pass, if it does not."""
    alive, others = list[Section](), list[Section]()
    for fate, (tone, title) in _FATES.items():
        is_alive = fate in report.ALIVE
        if entries := [_entry(scored, each, tone) for each in scored.judged if each.fate == fate]:
            section = Section(title, entries=entries, is_folded=not is_alive)
            (alive if is_alive else others).append(section)
    sections = [*alive, Section("Score", list(report.caveats(scored)), table=_table(scored))]
    sections += others
    sentences = [f"{verdict[0].upper()}{verdict[1:]}."] if verdict else []
    source = excerpts.excerpt_of(scored.listing, Presentation(sections=sections).all_marks)
    return Presentation(
        _headline(scored, passes=not verdict),
        [*sentences, _MEANING],
        sections,
        source=source,
        has_every_result=True,
    )


def _headline(scored: Scored, passes: bool) -> str:
    total = scored.tallies["all"]
    if total.score is None:
        return "There is no score"
    survived = counted(total.survived, "mutant") if total.survived else "no mutant"
    undecided = f", with {total.undecided:,} undecided" if total.undecided else ""
    failing = "" if passes else ", which does not pass"
    return f"The score is {percent(total.score)}{failing}: {survived} survived{undecided}"


def _entry(scored: Scored, judged: Judged, tone: Tone) -> Entry:
    mutant, listing, facts = judged.mutant, scored.listing, []
    if judged.killer:
        facts.append(Fact("Killed by", judged.killer.test.name))
    elif judged.fate in report.ALIVE:
        facts.append(
            Fact("No test notices, but" if judged.witness else "Why", report.advice(judged))
        )
    marks = excerpts.marks_on(listing.line_at(mutant.start), tone, judged.fate)
    _, *edit = mutant.diff(listing).split("\n")
    return Entry(mutant.operator.capitalize(), tone, judged.fate, facts, marks, edit)


def _table(scored: Scored) -> Table:
    rows = [
        [Cell(name), Cell(percent(tally.score)), *(Cell(f"{n:,}") for n in astuple(tally))]
        for name, tally in scored.tallies.items()
    ]
    counts = ["Mutants", "Killed", "Survived", "Equivalent", "Undecided"]
    return Table(["Operator", "Score", *counts], rows)
