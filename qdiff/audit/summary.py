"""This module counts an audit's calls, in the lines that the terminal shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from qdiff._text import counted
from qdiff.report.wording import one_line
from qdiff.results.model import CircuitReport, Result

_LISTED = 5
_NO_CALLS = (
    "No call was recorded: the program made none of the calls into an SDK or a converter"
    " that qdiff knows. docs/audit.md lists them."
)
_NOT_STARTED = (
    "No call was recorded, since the recorder never started. That needs Python 3.9 or newer, and"
    " one that does not ignore or reset PYTHONPATH, as under -I or -E."
)


def by_site(circuits: Sequence[CircuitReport], is_verbose: bool) -> Iterator[str]:
    for circuit in circuits:
        if wrong := [each for each in circuit.results if each.has_failed]:
            names = ", ".join(dict.fromkeys(name for each in wrong for name in each.findings))
            yield one_line(f"{circuit.name}: {counted(len(wrong), 'call')} failed ({names})", 4096)
        elif is_verbose:
            reasons = dict.fromkeys(e.message for e in circuit.results if not e.is_judged)
            why = f" ({'; '.join(reasons)})" if reasons else ""
            yield one_line(f"{circuit.name}: {endings(circuit.results)}{why}", 4096)


def endings(results: Sequence[Result]) -> str:
    ends = Counter(
        "failed" if each.has_failed else "right" if each.is_judged else "not judged"
        for each in results
    )
    return ", ".join(f"{ends[e]:,} {e}" for e in ("right", "failed", "not judged") if ends[e])


def count_of_calls(circuits: Sequence[CircuitReport], has_started: bool) -> str:
    """Returns the sentence on how many calls there were, and how they ended."""
    if not circuits:
        return _NO_CALLS if has_started else _NOT_STARTED
    results = [each for circuit in circuits for each in circuit.results]
    left_out = sum(each.left_out for each in circuits)
    whole = f"{counted(len(results) + left_out, 'call')} at {counted(len(circuits), 'place')}"
    sample = f", of which {len(results):,} were examined" if left_out else ""
    return f"{whole}{sample}: {endings(results)}."


def summary_of(
    circuits: Sequence[CircuitReport], has_started: bool, is_verbose: bool
) -> Iterator[str]:
    """Yields the lines that count the calls, and that say why some were not judged."""
    yield count_of_calls(circuits, has_started)
    results = (each for circuit in circuits for each in circuit.results)
    reasons = Counter(each.message for each in results if not each.is_judged)
    for reason, count in reasons.most_common(None if is_verbose else _LISTED):
        first = next(e.name for e in circuits if any(r.message == reason for r in e.results))
        yield f"  {count:,} not judged: {one_line(reason, 200)} (as at {one_line(first, 4096)})"
    if len(reasons) > _LISTED and not is_verbose:
        yield f"  and {counted(len(reasons) - _LISTED, 'other reason')} (--verbose lists them)"
