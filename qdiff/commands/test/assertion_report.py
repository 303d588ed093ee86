"""This module puts checked assertions in words, and in the JSON keys that only they have."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from qdiff._text import counted
from qdiff.assertions.claims import Claim
from qdiff.assertions.methods import METHODS
from qdiff.assertions.reader import Asserting
from qdiff.inputs.listing import Line
from qdiff.report.wording import one_line, tally
from qdiff.results.model import CircuitReport
from qdiff.suites.assertion_checker import Outcome
from qdiff.suites.runner import REFERENCE

_MOST_CAUSES = 12
_MOST_SHOWN = 20


def _status(outcome: Outcome) -> str:
    result = outcome.result
    failure = "fail" if result.oracle == "assertion" else "crash"
    return {"agree": "pass", "differ": failure}.get(result.status, result.status)


def _input(asserting: Asserting, outcome: Outcome) -> str | None:
    return (
        outcome.start.words(asserting.circuit)
        if outcome.result.has_failed and outcome.start
        else None
    )


def title(asserting: Asserting, claim: Claim) -> str:
    line = asserting.line_of(claim)
    return f"{line.file}:{line.number}: assert {one_line(claim.text)}"


def by_claim(asserting: Asserting, outcomes: Sequence[Outcome]) -> dict[Claim, list[Outcome]]:
    grouped: dict[Claim, list[Outcome]] = {claim: [] for claim in asserting.claims}
    for each in outcomes:
        grouped[each.claim].append(each)
    return grouped


def causes_of(asserting: Asserting, outcome: Outcome) -> list[Line]:
    if _status(outcome) != "fail" or not outcome.site:
        return []
    return (outcome.version or asserting).causes(outcome.site)


def _message(asserting: Asserting, outcome: Outcome) -> str:
    given = _input(asserting, outcome)
    return (f"from the input {given}: " if given else "") + one_line(outcome.result.message, 400)


def lines(asserting: Asserting, outcomes: Sequence[Outcome], method: str) -> Iterator[str]:
    width = max(len(each.result.backend) for each in outcomes)
    for backend, group in groupby(outcomes, lambda each: each.result.backend):
        yield f"{backend:<{width}}  {tally(map(_status, group))}"
    grouped = by_claim(asserting, outcomes).items()
    troubled = [(claim, own) for claim, own in grouped if any(_status(e) != "pass" for e in own)]
    troubled.sort(key=lambda pair: not any(each.result.has_failed for each in pair[1]))
    for claim, own in troubled[:_MOST_SHOWN]:
        yield from ("", title(asserting, claim))
        backends: dict[str, list[str]] = {}
        for each in (each for each in own if _status(each) != "pass"):
            problem = f"{_status(each)}: {_message(asserting, each)}"
            backends.setdefault(problem, []).append(each.result.backend)
        yield from (f"  {', '.join(names)}: {problem}" for problem, names in backends.items())
        # Where the reference bears the claim out, no line of the circuit is to blame.
        causes = causes_of(asserting, own[0])
        yield from ["  It can come from these lines, the latest first:"] * bool(causes)
        for line in causes[:_MOST_CAUSES]:
            file = f"{line.file}:" * (line.file != asserting.line_of(claim).file)
            yield f"    {file}{line.number}: {one_line(line.text.strip())}"
        if len(causes) > _MOST_CAUSES:
            yield f"    ... and {len(causes) - _MOST_CAUSES:,} more; --json has all"
    if len(troubled) > _MOST_SHOWN:
        yield f"\n... and {len(troubled) - _MOST_SHOWN:,} more assertions; --json has all"
    yield from method_notes(outcomes, method)


def method_notes(outcomes: Sequence[Outcome], method: str) -> Iterator[str]:
    """Yields what the method cost and cannot see, unless it is exact."""
    if blind_spot := METHODS[method].blind_spot:
        qubits, gates = max(e.extra_qubits for e in outcomes), max(e.extra_gates for e in outcomes)
        cost = f"{counted(qubits, 'extra qubit')} and {counted(gates, 'extra gate')}"
        yield f"The {method} method took up to {cost} for a check. {blind_spot}"


def circuit_reports(
    asserting: Asserting, outcomes: Sequence[Outcome], has_backends: bool
) -> list[CircuitReport]:
    """Returns a report for each claim. The reference's exact check stands in for no backend."""
    reports = []
    for claim, own in by_claim(asserting, outcomes).items():
        results = [replace(each.result, message=_message(asserting, each)) for each in own]
        has_run = any(each.is_judged and each.backend != REFERENCE for each in results)
        unjudged = ["on a backend"] if has_backends and not has_run else []
        reports.append(CircuitReport.of(title(asserting, claim), results, unjudged))
    return reports


def document(asserting: Asserting, outcomes: Sequence[Outcome], method: str) -> dict[str, Any]:
    return {
        "tests": len(asserting.claims),
        "method": method,
        "coverage": None,
        "results": [
            {
                "test": f"assert {each.claim.text}",
                "line": asserting.line_of(each.claim).number,
                "input": _input(asserting, each),
                "backend": each.result.backend,
                "status": _status(each),
                "oracle": each.result.oracle,
                "message": each.result.message,
                "detectable": None,
                "findings": list(each.result.findings),
                "causes": [line.number for line in causes_of(asserting, each)],
                "extra_qubits": each.extra_qubits,
                "extra_gates": each.extra_gates,
            }
            for each in outcomes
        ],
    }
