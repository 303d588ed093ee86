"""The result of `qdiff test`, for the terminal and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from qdiff._text import counted
from qdiff.inputs.states import State
from qdiff.report.wording import one_line, tally
from qdiff.suites.coverage import Coverage
from qdiff.suites.running import Result

FORMAT = 1

_MOST_SHOWN = 20


def percent(share: float | None) -> str:
    """Rounded down, so that 100% means all."""
    return "-" if share is None else f"{int(share * 1000 + 1e-9) / 10:.1f}%"


def input_words(state: State) -> str:
    return f"input {state.label}" + (", prepared" if state.gates else "")


def result_lines(suite_name: str, results: Sequence[Result]) -> Iterator[str]:
    width = max(len(result.backend) for result in results)
    for backend, group in groupby(results, lambda result: result.backend):
        own = list(group)
        line = f"{backend:<{width}}  {tally(result.status for result in own)}"
        if blind := [result.detectable for result in own if result.detectable]:
            line += f" (from shots, which see a difference of {max(blind):.2g})"
        if reason := next((result for result in own if not result.ran), None):
            line += f": {one_line(reason.message)}"
        yield line
    failures = sorted((r for r in results if r.failed), key=lambda result: id(result.case))
    cases = [list(group) for _, group in groupby(failures, lambda result: id(result.case))]
    for own in sorted(cases, key=lambda own: own[0].case.line or 0)[:_MOST_SHOWN]:
        case = own[0].case
        yield ""
        yield f"{suite_name}:{case.line}: {one_line(case.name)} ({input_words(case.state)})"
        backends: dict[str, list[str]] = {}
        for result in own:
            problem = f"{result.oracle or result.status}: {one_line(result.message)}"
            backends.setdefault(problem, []).append(result.backend)
        yield from (f"  {', '.join(names)}: {problem}" for problem, names in backends.items())
    if len(cases) > _MOST_SHOWN:
        yield f"\n... and {counted(len(cases) - _MOST_SHOWN, 'more failing test')}; --json has all"


def coverage_lines(coverage: Coverage) -> Iterator[str]:
    yield "Coverage"
    for name, measure in coverage.measures.items():
        share = percent(measure.covered / measure.total if measure.total else None)
        total = f"{'about ' if measure.is_estimate else ''}{measure.total:,}"
        yield f"  {name:<17}{share:>7}  {measure.covered:,} of {total}"
    if coverage.sampled_inputs:
        yield f"  Totals marked 'about' are from a sample of {coverage.sampled_inputs:,} inputs."
    for gap in coverage.gaps[:_MOST_SHOWN]:
        yield f"{gap.line.file}:{gap.line.number}: {one_line(gap.line.text)}"
        yield from (f"  no test sees that {event}" for event in gap.missed[:_MOST_SHOWN])
    if len(coverage.gaps) > _MOST_SHOWN:
        yield f"... and {counted(len(coverage.gaps) - _MOST_SHOWN, 'more line')}; --json has all"


def document(
    names: tuple[str, str],
    seed: int,
    tests: int,
    results: Sequence[Result],
    coverage: Coverage | None,
    notes: Sequence[str],
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "command": "test",
        "seed": seed,
        "circuit": names[0],
        "suite": names[1],
        "tests": tests,
        "results": [
            {
                "test": result.case.name,
                "line": result.case.line,
                "input": result.case.state.label,
                "backend": result.backend,
                "status": result.status,
                "oracle": result.oracle,
                "message": result.message,
                "detectable": result.detectable,
            }
            for result in results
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
