"""This module puts the result of `qdiff test` in words, and in the JSON keys that only it has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from qdiff._text import counted
from qdiff.inputs.states import State
from qdiff.oracles.forbidden_outcome import ForbiddenOutcome
from qdiff.oracles.stated import Stated
from qdiff.report.wording import failures, one_line, percent, tally
from qdiff.results.model import CircuitReport, Result
from qdiff.suites.coverage import Coverage
from qdiff.suites.runner import Tested
from qdiff.suites.suite import SuiteTest

_MOST_SHOWN = 20


def input_words(state: State) -> str:
    return f"input {state.label}" + (", prepared" if state.gates else "")


def _status_and_oracle(result: Result) -> tuple[str, str | None]:
    """Returns both in a suite's words.

    A result that is no distribution at all counts as a crash.
    """
    if result.oracle in (Stated.name, ForbiddenOutcome.name):
        return "fail", result.oracle
    return {"agree": "pass", "differ": "crash"}.get(result.status, result.status), None


def name_of(suite_name: str, test: SuiteTest) -> str:
    """Returns the name under which a test is reported."""
    return f"{suite_name}:{test.line}: {one_line(test.name)} ({input_words(test.state)})"


def circuit_reports(
    suite_name: str, results: Sequence[Tested], devices: Sequence[str]
) -> list[CircuitReport]:
    """Returns a report for each test, which must be judged on each of the devices."""
    by_test: dict[int, tuple[str, list[Result]]] = {}
    for test, result, _ in results:
        by_test.setdefault(id(test), (name_of(suite_name, test), []))[1].append(result)
    reports = []
    for name, own in by_test.values():
        judged = {result.backend for result in own if result.is_judged}
        reports.append(CircuitReport.of(name, own, [f"on {e}" for e in devices if e not in judged]))
    return reports


def result_lines(results: Sequence[Tested], tests: Sequence[CircuitReport]) -> Iterator[str]:
    width = max(len(each.result.backend) for each in results)
    for backend, group in groupby(results, lambda each: each.result.backend):
        own = list(group)
        line = f"{backend:<{width}}  {tally(_status_and_oracle(each.result)[0] for each in own)}"
        if blind := [each.detectable for each in own if each.detectable]:
            line += f" (from shots, which see a difference of {max(blind):.2g})"
        if reason := next((each.result for each in own if not each.result.is_judged), None):
            line += f": {one_line(reason.message)}"
        yield line
    failing = [test for test in tests if test.verdict == "differ"]
    for test in failing[:_MOST_SHOWN]:
        yield from ("", test.name)
        backends: dict[str, list[str]] = {}
        for result in failures(test):
            status, oracle = _status_and_oracle(result)
            problem = f"{oracle or status}: {one_line(result.message)}"
            backends.setdefault(problem, []).append(result.backend)
        yield from (f"  {', '.join(names)}: {problem}" for problem, names in backends.items())
    if more := len(failing[_MOST_SHOWN:]):
        yield f"\n... and {counted(more, 'more failing test')}; --json has all"


def coverage_rows(coverage: Coverage) -> Iterator[tuple[str, str, str]]:
    """Yields each measure's name, its share, and the counts behind that."""
    for name, measure in coverage.measures.items():
        share = percent(measure.covered / measure.total if measure.total else None)
        total = f"{'about ' if measure.is_estimate else ''}{measure.total:,}"
        yield name, share, f"{measure.covered:,} of {total}"


def coverage_notes(coverage: Coverage) -> list[str]:
    inputs = coverage.sampled_inputs
    return [f"Totals marked 'about' are from a sample of {inputs:,} inputs."] if inputs else []


def coverage_lines(coverage: Coverage) -> Iterator[str]:
    yield "Coverage"
    yield from (f"  {name:<17}{share:>7}  {of}" for name, share, of in coverage_rows(coverage))
    yield from (f"  {note}" for note in coverage_notes(coverage))
    for gap in coverage.gaps[:_MOST_SHOWN]:
        yield f"{gap.line.file}:{gap.line.number}: {one_line(gap.line.text)}"
        yield from (f"  no test sees that {event}" for event in gap.missed[:_MOST_SHOWN])
    if len(coverage.gaps) > _MOST_SHOWN:
        yield f"... and {counted(len(coverage.gaps) - _MOST_SHOWN, 'more line')}; --json has all"


def document(
    tests: int, results: Sequence[Tested], coverage: Coverage | None, notes: Sequence[str]
) -> dict[str, Any]:
    return {
        "tests": tests,
        "results": [
            {
                "test": test.name,
                "line": test.line,
                "input": test.state.label,
                "backend": result.backend,
                **dict(zip(("status", "oracle"), _status_and_oracle(result), strict=True)),
                "message": result.message,
                "detectable": detectable,
                "findings": list(result.findings),
            }
            for test, result, detectable in results
        ],
        "coverage": coverage and _coverage(coverage),
        "notes": list(notes),
    }


def _coverage(coverage: Coverage) -> dict[str, Any]:
    return {
        "measures": {name: asdict(measure) for name, measure in coverage.measures.items()},
        "sampled_inputs": coverage.sampled_inputs,
        "uncovered": [
            {
                "file": gap.line.file,
                "line": gap.line.number,
                "source": gap.line.text,
                "missed": list(gap.missed),
            }
            for gap in coverage.gaps
        ],
    }
