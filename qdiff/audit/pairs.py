"""This module pairs one program's calls under two releases, and tells what has changed.

Each call has been held to the reference, so another layout or other shots are no difference.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from qdiff.audit.audit import JudgedCall, shown_place
from qdiff.regression.growth import growth
from qdiff.results.model import Change, Quality, Result
from qdiff_adapters.recorded_calls import CallSite

Calls = Mapping[CallSite, Sequence[JudgedCall]]


def changes_between(old: Calls, new: Calls, allowed: Mapping[str, float]) -> Iterator[Change]:
    """Yields the changes of each line's calls. `allowed` is the growth of compiled circuits."""
    before, after = _by_line(old), _by_line(new)
    for place in {**before, **after}:
        earlier, later = before.get(place, []), after.get(place, [])
        name, route = f"{place[0]}: {(later or earlier)[0].name}", (later or earlier)[0].result.sdk
        if change := _change(name, route, earlier, later):
            yield change
        yield from growth(name, route, _mean_quality(earlier), _mean_quality(later), allowed)


def _by_line(calls: Calls) -> dict[tuple[str, str], list[JudgedCall]]:
    """Groups by line and stage, since another release may have another class for the call."""
    lines: dict[tuple[str, str], list[JudgedCall]] = defaultdict(list)
    for site, own in calls.items():
        lines[shown_place(site), site.stage] += own
    return lines


def _change(
    name: str, route: str, earlier: Sequence[JudgedCall], later: Sequence[JudgedCall]
) -> Change | None:
    was = _status(earlier) if earlier else None
    failed_before = [each for each in earlier if each.result.has_failed]
    right_before = {each.given for each in earlier if each.result.status == "agree"}
    right_before -= {each.given for each in failed_before}
    failures = [each for each in later if each.result.has_failed]
    statuses = {each.result.status for each in failed_before}
    new = [e for e in failures if e.given in right_before or e.result.status not in statuses]
    if new:
        now, before = new[0].result, "agree" if new[0].given in right_before else was
        return Change(
            "regression", name, route, before, now.status, now.message, now.findings, True
        )
    errors = {each.raised for each in earlier}
    if raising := [e for e in later if e.is_direct and e.raised and e.raised not in errors]:
        return Change("regression", name, route, was, "crash", raising[0].result.message, (), True)
    if failures:
        now = failures[0].result
        return Change("unchanged", name, route, was, now.status, now.message, now.findings)
    if not later:
        is_gone = any(each.is_direct for each in earlier)
        return Change("lost", name, route, was, "not made", "", (), True) if is_gone else None
    if not any(each.result.is_judged for each in later):
        was_judged, now = any(each.result.is_judged for each in earlier), later[0].result
        return Change("lost", name, route, was, now.status, now.message) if was_judged else None
    if failed_before:
        then: Result = failed_before[0].result
        return Change("fix", name, route, was, _status(later), then.message, then.findings)
    return None


def _status(calls: Sequence[JudgedCall]) -> str:
    """Returns the status that says the most of these calls."""
    results = (each.result for each in calls)
    return max(results, key=lambda each: (each.has_failed, each.is_judged)).status


def _mean_quality(calls: Sequence[JudgedCall]) -> Quality | None:
    figures = [each.result.quality for each in calls if each.result.quality]
    if not figures:
        return None
    depth, pairs = fmean(e.depth for e in figures), fmean(e.two_qubit for e in figures)
    return Quality(depth, pairs, seeds=len(figures))
