"""This module presents each answer of `qdiff equiv`, and the circuits that it is about."""

from __future__ import annotations

from collections.abc import Sequence

from qdiff.commands.equiv import report
from qdiff.equiv.conclusion import Conclusion, Limits
from qdiff.equiv.question import Question
from qdiff.inputs.listing import Listing
from qdiff.report import excerpts
from qdiff.results.presentation import Entry, Fact, Presentation, Section, Tone
from qdiff.results.status import Failed, Held, Untested

_TONES: dict[type, Tone] = {Failed: "bad", Held: "good", Untested: "doubtful"}


def presentation(
    listings: Sequence[Listing], question: Question, answers: Sequence[Conclusion], limits: Limits
) -> Presentation:
    sentences = list(question.notes)
    if len(listings) == 2:
        sentences.insert(0, f"A is {listings[0].name}, and B is {listings[1].name}.")
    entries = [_entry(question, each, limits) for each in answers]
    return Presentation(
        sentences=sentences,
        sections=[Section("Answers" if entries[1:] else "Answer", entries=entries)],
        source=[line for each in listings for line in excerpts.excerpt_of(each, [])],
        has_every_result=True,
    )


def _entry(question: Question, answer: Conclusion, limits: Limits) -> Entry:
    facts = [Fact("Why", report.grounds(answer, limits))]
    if answer.verdict == "equivalent":
        facts.insert(0, Fact("They have", report.CLAIMS[question.kind]))
    if answer.witness:
        pairs = report.witness_facts(question, answer.witness)
        facts += (Fact(term.capitalize(), text) for term, text in pairs)
    title = f"On {answer.backend or 'the reference'}"
    title += question.where if answer.sees_no_difference else ""
    return Entry(title, _TONES[type(answer.ending)], answer.verdict, facts)
