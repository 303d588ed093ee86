"""This module presents an audit's calls by the line that made them, with how each ended."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from qdiff._text import counted
from qdiff.audit.summary import endings
from qdiff.report import wording
from qdiff.results.model import CircuitReport, Result
from qdiff.results.presentation import Entry, Fact, Section, Tone

_TITLES: dict[Tone, str] = {
    "bad": "Calls that went wrong",
    "doubtful": "Calls that were not judged",
    "good": "Calls that were right",
}
_MOST_NUMBERED = 8
_MOST_MESSAGES = 5


def headline(circuits: Sequence[CircuitReport], has_program_failed: bool) -> str:
    results = [each for circuit in circuits for each in circuit.results]
    judged = sum(each.is_judged for each in results)
    if failed := sum(each.has_failed for each in results):
        return f"{failed:,} of {counted(judged, 'judged call')} went wrong"
    if has_program_failed:
        return "The program itself failed"
    if not judged:
        return "No call could be judged"
    right = f"{counted(judged, 'call')} {'was' if judged == 1 else 'were'} right"
    if unjudged := len(results) - judged:
        return f"{right}, and {unjudged:,} could not be judged"
    return right


def sections(circuits: Sequence[CircuitReport]) -> list[Section]:
    """Returns the sections on the call sites. They quote no line, since one may hold a token."""
    entries = [_entry(each) for each in circuits]
    groups = ((title, [e for e in entries if e.tone == tone]) for tone, title in _TITLES.items())
    return [Section(title, entries=own) for title, own in groups if own]


def _entry(circuit: CircuitReport) -> Entry:
    results = circuit.results
    ending: tuple[Tone, str] = "good", "right"
    if any(each.has_failed for each in results):
        ending = "bad", "failed"
    elif not all(each.is_judged for each in results):
        ending = "doubtful", "partly judged" if any(e.is_judged for e in results) else "not judged"
    findings = list(dict.fromkeys(name for each in results for name in each.findings))
    return Entry(circuit.name, *ending, list(_facts(circuit)), findings=findings)


def _facts(circuit: CircuitReport) -> Iterator[Fact]:
    results = circuit.results
    yield Fact("Calls", endings(results))
    yield from _by_message("Failed", ((e, e.message) for e in results if e.has_failed))
    untested = ((e, wording.why_untested(e)) for e in results if not e.is_judged)
    yield from _by_message("Not judged", untested)
    if circuit.left_out:
        why = "only a sample of a line's calls is recorded"
        yield Fact("Not examined", f"{counted(circuit.left_out, 'more call')}, since {why}")
    yield from _by_message("Note", ((e, "; ".join(e.notes)) for e in results if e.notes))


def _by_message(term: str, messages: Iterable[tuple[Result, str]]) -> Iterator[Fact]:
    """Yields a fact for each message, which says which of the line's calls it is about."""
    calls: dict[str, list[int | None]] = defaultdict(list)
    for result, message in messages:
        calls[message].append(result.call)
    for message, numbers in list(calls.items())[:_MOST_MESSAGES]:
        if numbers == [1]:
            yield Fact(term, message)
            continue
        listed = ", ".join(map(str, numbers[:_MOST_NUMBERED]))
        more = f" and {len(numbers) - _MOST_NUMBERED:,} more" if numbers[_MOST_NUMBERED:] else ""
        yield Fact(term, f"{message} (call{'s' if numbers[1:] else ''} {listed}{more})")
    if rest := list(calls.values())[_MOST_MESSAGES:]:
        yield Fact(term, f"{counted(sum(map(len, rest)), 'more call')}, in other words")
