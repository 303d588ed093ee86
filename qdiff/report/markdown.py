"""Markdown: a run's summary, and a finding as a report to paste upstream."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

from qdiff._text import counted, printable
from qdiff.report import wording
from qdiff.report.wording import one_line
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report

# GitHub cuts a job's summary at 1 MiB.
_ROWS = 200
_PIPE = "\\|"


def finding_report(finding: Finding) -> str:
    return "\n\n".join([f"# {_text(wording.headline(finding))}", *_finding(finding)]) + "\n"


def run_summary(report: Report) -> str:
    state = ["passed", "found a difference", "met trouble"][min(2, max(0, report.exit_status))]
    blocks = [f"# qdiff {_text(report.command)} {state}", _text(wording.conclusion(report)) + "."]
    blocks += [f"Not run: {_code(why)}" for why in report.unavailable.values()]
    blocks += [_fenced("\n".join(report.summary), "text")] if report.summary else []
    blocks += [_text(wording.boundary(each)) for each in report.boundaries]
    for kind, title in wording.CHANGE_TITLES.items():
        rows = [
            [_code(each.circuit), _code(each.backend), _code(wording.transition(each))]
            for each in report.changes
            if each.kind == kind
        ]
        if rows:
            blocks.append(f"## {title}: {counted(len(rows), 'result')}")
            blocks += [] if kind == "unchanged" else [_table(["Circuit", "Route", "Change"], rows)]
    for finding in report.findings:
        blocks += [f"## {_text(wording.headline(finding))}", *_finding(finding)]
    if report.circuits:
        # What needs attention comes first, since the table may be cut.
        rows = sorted(map(_circuit_row, report.circuits), key=lambda row: row[1] == "agree")
        blocks += ["## Circuits", _table(["Circuit", "Verdict", "Results"], rows)]
    return "\n\n".join(blocks) + "\n"


def _circuit_row(circuit: CircuitReport) -> list[str]:
    results = wording.tally(result.status for result in circuit.results)
    if circuit.error:
        results = _code(wording.located_error(circuit).splitlines()[0])
    return [_code(circuit.name), circuit.verdict, results]


def _finding(finding: Finding) -> Iterator[str]:
    facts = [
        f"Versions: {_text(wording.versions(finding.versions))}",
        f"Route in qdiff: {_code(finding.backend)}",
        f"Found in: {_code(finding.origin)}, as {_code(finding.id)}",
    ]
    if known := finding.known:
        is_link = known.link and known.link.startswith(("https://", "http://"))
        link = f"<{quote(known.link or '', safe=':/#?=&%')}>" if is_link else "no report found"
        facts.append(f"Known: {_text(known.title)} ({link})")
    yield "\n".join(f"- {fact}" for fact in facts)
    yield from ("**Circuit**", _fenced(finding.qasm, "qasm"))
    yield f"**Expected:** {_expectation(finding)}"
    yield from ("**Observed:**", _fenced(finding.message, "text"))
    if finding.expected and finding.oracle != "state":
        rows = [
            [_code(outcome), f"{right:.6g}", f"{finding.observed.get(outcome, 0):.6g}"]
            for outcome, right in finding.expected.items()
        ]
        yield _table(["Outcome (bit 0 rightmost)", "Expected", "Observed"], rows)
    if not finding.confirmed:
        yield "**Unconfirmed:** no script that uses the SDK alone showed this fault."
    elif finding.script:
        yield "**To reproduce**, run this script. It exits with 1 while the fault is there."
        yield _fenced(finding.script, "python")


def _expectation(finding: Finding) -> str:
    if finding.oracle == "syntax":
        return "valid OpenQASM."
    if finding.status != "differ":
        return "a result, or a clear refusal of the feature."
    if finding.oracle == "state":
        return "the circuit's own state, up to a global phase."
    return "the outcomes that the OpenQASM specification gives this circuit."


def _table(headings: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows[:_ROWS]]
    table = "\n".join(f"| {' | '.join(c.replace('|', _PIPE) for c in line)} |" for line in lines)
    return table + (f"\n\nAnd {len(rows) - _ROWS:,} more." if len(rows) > _ROWS else "")


def _text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&#~!@$]", r"\\\g<0>", one_line(text))


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    line = one_line(text, 400)
    ticks, gap = _ticks(line, 1), " " if "`" in line or not line else ""
    return f"{ticks}{gap}{line}{gap}{ticks}"


def _fenced(text: str, language: str) -> str:
    fence = _ticks(text, 3)
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"
