"""Markdown: a run's summary, and a finding as a report to paste upstream."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from qdiff._text import counted, printable
from qdiff.report import wording
from qdiff.report.titles import title
from qdiff.report.wording import one_line
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report
from qdiff.results.values import value_lines

_MOST_BYTES = 1_000_000  # GitHub drops a step's summary whole if it is over 1 MiB
_BYTES_OF_THE_NOTICE = 500
_ENDS_OF_AN_OUTPUT = 2_000  # characters
_ROWS = 200
_PIPE = "\\|"


class _Part(NamedTuple):
    noun: str
    whole: str
    short: str | None = None


def finding_report(finding: Finding) -> str:
    return "\n\n".join([f"# {_text(wording.headline(finding))}", *_finding(finding)]) + "\n"


def run_summary(report: Report) -> str:
    """Past the cap, the last parts are the first to be shortened, and then to be left out."""
    parts = list(_parts(report))
    texts = [part.whole for part in parts]
    if sum(map(_bytes, texts)) > _MOST_BYTES:
        texts = _fitted(parts, _MOST_BYTES - _BYTES_OF_THE_NOTICE)
        short = Counter(p.noun for p, text in zip(parts, texts, strict=False) if text != p.whole)
        gone = Counter(part.noun for part in parts[len(texts) :])
        cuts = [
            f"{what}: {', '.join(counted(number, noun) for noun, number in nouns.items())}."
            for what, nouns in (("Shortened", short), ("Left out", gone))
            if nouns
        ]
        texts.insert(1, f"**Cut to fit 1 MB.** {' '.join(cuts)} `--json` has everything.")
    return "\n\n".join(texts) + "\n"


def _bytes(text: str) -> int:
    return len(text.encode()) + len("\n\n")


def _fitted(parts: Sequence[_Part], room: int) -> list[str]:
    """As many parts as fit when they are short. Then each in turn is made whole, if it can be."""
    texts = []
    for part in parts:
        text = min(part.short or part.whole, part.whole, key=_bytes)
        if _bytes(text) > room:
            break
        texts.append(text)
        room -= _bytes(text)
    for place, text in enumerate(texts):
        if (more := _bytes(parts[place].whole) - _bytes(text)) <= room:
            texts[place], room = parts[place].whole, room - more
    return texts


def _parts(report: Report) -> Iterator[_Part]:
    """What matters most comes first."""
    head = f"# qdiff {_text(report.command)}{_state(report)}"
    yield _Part("heading", f"{head}\n\n{_text(wording.conclusion(report))}.")
    if scope := wording.scope(report):
        yield _Part("list", "\n".join(f"- {_text(each, 1000)}" for each in scope))
    yield from (_Part("release", _text(wording.boundary(each), 1000)) for each in report.boundaries)
    if report.summary:
        whole = "\n".join(report.summary)
        short = f"{whole[:_ENDS_OF_AN_OUTPUT]}\n...\n{whole[-_ENDS_OF_AN_OUTPUT:]}"
        yield _Part("printed output", _fenced(whole, "text"), _fenced(short, "text"))
    has_before = wording.has_before(report)
    for kind, name in wording.change_titles(report).items():
        rows = [
            [_code(each.circuit), _code(each.backend), _code(wording.transition(each, has_before))]
            for each in report.changes
            if each.kind == kind
        ]
        heading = f"## {name}: {counted(len(rows), 'result')}"
        if rows and kind == "unchanged":
            yield _Part("heading", heading)
        elif rows:
            table = _table(["Circuit", "Route", "Change" if has_before else "Status"], rows)
            yield _Part("table", f"{heading}\n\n{table}", heading)
    for finding in sorted(report.findings, key=lambda f: (not f.confirmed, f.known is not None)):
        heading = f"## {_text(wording.headline(finding))}"
        label = " (known)" if finding.known else "" if finding.confirmed else " (unconfirmed)"
        short = f"{heading}\n\n{_code(finding.id)}{label}: {_text(finding.message)}"
        yield _Part("finding", "\n\n".join([heading, *_finding(finding)]), short)
    if rows := [[_code(e.name), _code(line)] for e in report.circuits for line in value_lines(e)]:
        heading = "## Expectation values"
        yield _Part("table", f"{heading}\n\n{_table(['Circuit', 'Reference'], rows)}", heading)
    # Of these two, the printed output has said it all.
    if report.circuits and not (report.command in ("equiv", "mutate") and report.summary):
        noun = "Test" if report.command == "test" and report.summary else "Circuit"
        # What needs attention comes first, since the table may be cut.
        rows = sorted(map(_circuit_row, report.circuits), key=lambda row: row[1] == "agree")
        table = _table([noun, "Verdict", "Results"], rows)
        short = f"## {noun}s\n\n{wording.tally(row[1] for row in rows)}"
        yield _Part("table", f"## {noun}s\n\n{table}", short)


def _state(report: Report) -> str:
    if state := wording.unfinished(report):
        return f": {state}"
    scope = report.scope
    # Where an exit status of 0 is no pass. An older campaign's report may be of one half done.
    has_no_pass = (
        report.command in ("bisect", *wording.ENTRIES)
        or (report.command == "fuzz" and not scope)
        or (scope and (scope.dry_run or (scope.baseline and scope.baseline.written)))
    )
    if has_no_pass:
        words = _text(title(report))
        return f": {words[:1].lower()}{words[1:]}"
    return " " + ["passed", "found a difference", "met trouble"][min(2, max(0, report.exit_status))]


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
    if finding.amplitudes:
        rows = [list(map(_code, row)) for row in wording.amplitudes(finding)]
        yield "The amplitudes that differ most, once the global phases are aligned:"
        yield _table(["Basis state (qubit 0 rightmost)", "Expected", "Observed"], rows)
    elif finding.expected and finding.oracle != "state":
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
    if finding.oracle == "fit":
        return "a circuit that fits the gate set, coupling map and timing that were asked for."
    if finding.oracle == "phase":
        return "the state as it was before the step, with its global phase."
    if finding.oracle == "consistency":
        return "one meaning, in whichever way the operation is asked for it."
    if finding.oracle == "expectation":
        return "the value that the circuit's state gives the observable."
    if finding.oracle == "compiled":
        return "a circuit that does what this one does."
    if finding.oracle == "meaning":
        return "a circuit that means the same in both releases."
    if finding.oracle == "state":
        return "the circuit's own state, up to a global phase."
    return "the outcomes that the OpenQASM specification gives this circuit."


def _table(headings: Sequence[str], rows: Sequence[Iterable[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows[:_ROWS]]
    table = "\n".join(f"| {' | '.join(c.replace('|', _PIPE) for c in line)} |" for line in lines)
    return table + (f"\n\nAnd {len(rows) - _ROWS:,} more." if len(rows) > _ROWS else "")


def _text(text: str, width: int = 200) -> str:
    return re.sub(r"[\\`*_\[\]<>&#~!@$]", r"\\\g<0>", one_line(text, width))


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    line = one_line(text, 400)
    ticks, gap = _ticks(line, 1), " " if "`" in line or not line else ""
    return f"{ticks}{gap}{line}{gap}{ticks}"


def _fenced(text: str, language: str) -> str:
    fence = _ticks(text, 3)
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"
