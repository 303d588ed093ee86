"""This module tells whether a finding that looks like a known issue is that issue.

A pattern alone proves little.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from qdiff.checks import Case, Verdict
from qdiff.inputs.corpus import bug_example
from qdiff.oracles.exact import EXACT
from qdiff.triage.known import BuiltInIssue, KnownIssue
from qdiff.triage.probes import BELL, probes_of
from qdiff.triage.retry import Retry
from qdiff.workers import Part, Route, SpecError, parse_route

_EXAMPLE_SECONDS = 10.0  # one of them hangs


def has_evidence(
    issue: KnownIssue,
    retry: Retry,
    small: Verdict,
    features: Collection[str],
    issues: Sequence[KnownIssue],
) -> bool:
    """Says whether the failure is shown to be this issue. A user's issue is taken at its word."""
    if not isinstance(issue, BuiltInIssue):
        return True
    retry = replace(retry, contrast=None, avoids=None)
    return (
        _is_still_there(issue, retry, small)
        and _goes_when_switched_off(issue, retry, small)
        and not failing_probes(retry, small, {BELL, *features} - _excused(retry, small, issues))
    )


@cache
def _example(name: str) -> tuple[Case, Route]:
    given, spec = bug_example(name)
    return Case.of_program(given.read({})), parse_route(spec)


def _is_still_there(issue: BuiltInIssue, retry: Retry, small: Verdict) -> bool:
    """Says whether the issue's own circuit fails here, and with its error, in the same place."""
    if not issue.example:
        return True
    case, route = _example(issue.example)
    options = retry.options.using(
        mode="both",
        reference=True,
        noise=(),
        patience=1.0,
        max_qubits=24,
        timeout=_EXAMPLE_SECONDS,
        hang_operations=500,
        detect=None,
        shots=None,
    )
    try:
        oracle = retry.oracle if case.written.observables else None
        there = replace(route, release=small.route.release)
        own = replace(retry, options=options).verdict(case, there, oracle)
    except SpecError:  # this release lacks the route
        return False
    if own.status == small.status == "crash" and issue.message in own.message:
        return (small.place.raised_in or "").partition(" after ")[0] == own.place.raised_in
    return own.has_failed


def _goes_when_switched_off(issue: BuiltInIssue, retry: Retry, small: Verdict) -> bool:
    if not issue.off:
        return True
    name, _, value = issue.off.partition("=")
    simulator = Part(
        retry.engine.catalogue(small.route).simulator(small.route).name, ((name, value),)
    )
    return not retry.again(small.case, replace(small.route, simulator=simulator))


def _excused(retry: Retry, small: Verdict, issues: Sequence[KnownIssue]) -> set[str]:
    """Returns the probes that some known bug of the same part and symptom is known to break."""
    stage, part, _ = small.place
    assert stage and part
    packages = retry.engine.catalogue(small.route).packages
    return {
        probe
        for each in issues
        if isinstance(each, BuiltInIssue) and each.breaks
        if (each.sdk, each.status) == (small.route.sdk, small.status)
        and each.message in small.message
        if each.is_in(stage, part) and each.holds_for(packages)
        for probe in each.breaks
    }


def failing_probes(retry: Retry, small: Verdict, features: Collection[str]) -> list[str]:
    """Returns the features that fail in the same way alone, on the guilty part alone.

    That leaves out the rest of the issue's trigger, so such a failure is of another, blunter fault.
    """
    catalogue, steps = retry.engine.catalogue(small.route), small.route.steps
    guilty = [step for step in steps if catalogue.steps[step.name].stage == small.place.stage]
    named = [step for step in guilty if step.name == small.place.part]
    bare = small.route.with_steps(())
    alone = bare.with_steps((named or guilty)[-1:])
    plain = replace(retry, oracle=EXACT, options=retry.options.using(reference=True))
    asking = retry if small.detail.evidence or retry.oracle.is_wide else plain

    def fails(probe: Case) -> bool:
        return bool(asking.again(probe, alone) and not (guilty and asking.again(probe, bare)))

    return [feature for feature in sorted(features) if any(map(fails, probes_of(feature)))]
