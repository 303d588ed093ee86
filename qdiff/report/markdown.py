"""This module writes Markdown: a run's summary, and a finding as a report to paste upstream."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from qdiff._text import counted
from qdiff.report import markdown_text as md
from qdiff.report import upstream, wording
from qdiff.report.change_order import change_sections, findings_in_order
from qdiff.report.heading import heading as heading_of
from qdiff.results.finding import Finding
from qdiff.results.model import CircuitReport, Report
from qdiff.results.values import value_lines

_MOST_BYTES = 1_000_000  # GitHub drops a step's summary whole if it is over 1 MiB
_BYTES_OF_THE_NOTICE = 500
_ENDS_OF_AN_OUTPUT = 2_000  # characters


class _Part(NamedTuple):
    noun: str
    whole: str
    short: str | None = None


def finding_report(finding: Finding) -> str:
    """Returns a finding's report, which holds only what is to be pasted upstream."""
    return "\n\n".join(_to_paste(finding, 1)) + "\n"


def run_summary(report: Report) -> str:
    """Returns the run's summary.

    Past the cap, the last parts are the first to be shortened, and then to be left out.
    """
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
    """Returns as many parts as fit when short. Then each in turn is made whole, if it can be."""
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
    """Yields the summary's parts, with what matters most first."""
    head = f"# qdiff {md.text(report.command)}{_state(report)}"
    yield _Part("heading", f"{head}\n\n{md.text(wording.conclusion(report))}.")
    if scope := wording.scope(report):
        yield _Part("list", "\n".join(f"- {md.text(each, 1000)}" for each in scope))
    yield from (
        _Part("release", md.text(wording.boundary(each), 1000)) for each in report.boundaries
    )
    if report.summary:
        whole = "\n".join(report.summary)
        short = f"{whole[:_ENDS_OF_AN_OUTPUT]}\n...\n{whole[-_ENDS_OF_AN_OUTPUT:]}"
        yield _Part("printed output", md.fenced(whole, "text"), md.fenced(short, "text"))
    has_before = wording.has_before(report)
    for kind, name, changes, is_folded in change_sections(report):
        rows = [
            [
                md.code(each.circuit),
                md.code(each.backend),
                md.code(wording.transition(each, has_before)),
            ]
            for each in changes
        ]
        heading = f"## {name}: {counted(len(rows), 'result')}"
        if kind == "unchanged":
            yield _Part("heading", heading)
        else:
            table = md.table(["Circuit", "Route", "Change" if has_before else "Status"], rows)
            if is_folded:
                table = f"<details><summary>The list</summary>\n\n{table}\n\n</details>"
            yield _Part("table", f"{heading}\n\n{table}", heading)
    for finding in findings_in_order(report):
        heading = f"## {md.text(wording.headline(finding))}"
        label = " (known)" if finding.known else "" if finding.confirmed else " (unconfirmed)"
        short = f"{heading}\n\n{md.code(finding.id)}{label}: {md.text(finding.message)}"
        yield _Part(
            "finding", "\n\n".join([heading, _in_qdiff(finding), *_to_paste(finding, 3)]), short
        )
    if rows := [
        [md.code(e.name), md.code(line)] for e in report.circuits for line in value_lines(e)
    ]:
        heading = "## Expectation values"
        yield _Part("table", f"{heading}\n\n{md.table(['Circuit', 'Reference'], rows)}", heading)
    # Of these two, the printed output has said it all.
    if report.circuits and not (report.command in ("equiv", "mutate") and report.summary):
        noun = "Test" if report.command == "test" and report.summary else "Circuit"
        # What needs attention comes first, since the table may be cut.
        rows = sorted(map(_circuit_row, report.circuits), key=lambda row: row[1] == "agree")
        table = md.table([noun, "Verdict", "Results"], rows)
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
        words = md.text(heading_of(report))
        return f": {words[:1].lower()}{words[1:]}"
    return " " + ["passed", "found a difference", "met trouble"][min(2, max(0, report.exit_status))]


def _circuit_row(circuit: CircuitReport) -> list[str]:
    results = wording.tally(map(wording.status, circuit.results))
    if circuit.error:
        results = md.code(wording.located_error(circuit).splitlines()[0])
    return [md.code(circuit.name), circuit.verdict, results]


def _in_qdiff(finding: Finding) -> str:
    facts = [
        f"Route in qdiff: {md.code(finding.backend)}",
        f"Found in: {md.code(finding.origin)}, as {md.code(finding.id)}",
    ]
    if known := finding.known:
        is_link = known.link and known.link.startswith(("https://", "http://"))
        link = (
            f"<{quote(known.link or '', safe=':/#?=&%')}>"
            if is_link
            else "qdiff knows of no report"
        )
        facts.append(f"Known: {md.text(known.title)} ({link})")
    return "\n".join(f"- {fact}" for fact in facts)


def _to_paste(finding: Finding, level: int) -> list[str]:
    title = f"{'#' * level} {upstream.as_markdown(upstream.title(finding))}"
    return [title, *upstream.body(finding, level + 1)]
