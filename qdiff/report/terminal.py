"""This module builds the terminal's views from `Text`, so that no name is taken for markup."""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from qdiff._text import counted, printable
from qdiff.report import wording
from qdiff.report.change_order import change_sections
from qdiff.report.failure_kinds import harmless_findings
from qdiff.report.wording import figure, one_line
from qdiff.results.changes import route_of
from qdiff.results.finding import Finding
from qdiff.results.model import Change, CircuitReport, Outcome, Report, Result
from qdiff.results.values import value_lines

_STYLES = {
    "agree": "green",
    **dict.fromkeys(["differ", "crash", "timeout", "invalid"], "bold red"),
    **dict.fromkeys(["convention", "inconclusive", "limit", "unsupported", "known"], "yellow"),
}
_ROWS_OF_A_SHORT_TABLE = 12
_WIDEST_NAMES = 50
_BAR_WIDTH = 16
_LINES_OF_QASM = 24
_CHANGES_LISTED = 20
_FIXES_LISTED = 10
_HINT = " (--verbose lists them)"
_NOTABLE_POOLING = 0.05


def circuit_view(
    circuit: CircuitReport,
    findings: Mapping[str, Finding],
    shown: set[str],
    detail: int,
    deep: bool = False,
) -> RenderableType:
    """Returns the view of one circuit's results, and adds its findings to `shown`.

    `detail` 0 gives agreement one line, and 2 lists every route.
    """
    title = Text.assemble((one_line(circuit.name, 4096), "bold"), ": ", _status(circuit.verdict))
    title.append(wording.size(circuit), "dim")
    results, notes = (
        circuit.results,
        [*(one_line(e, 600) for e in value_lines(circuit)), *circuit.notes],
    )
    if circuit.verdict == "agree" and not detail:
        if any(result.status != "agree" for result in results):
            title.append("  " + wording.tally(map(wording.status, results)), "dim")
        return Group(title, *(_note(f"  {note}") for note in notes))
    is_short = detail > 1 or (len(results) <= _ROWS_OF_A_SHORT_TABLE and not deep)
    parts: list[RenderableType] = [_note(note) for note in notes]
    if is_short and results:
        parts += [_table(results), *_remarks(results), *_differences(results)]
    listed = [result for result in results if detail > 1 or not result.is_excused_failure]
    for name in dict.fromkeys(name for result in listed for name in result.findings):
        routes = [result.backend for result in results if name in result.findings]
        if name in shown:
            parts.append(_note(f"{name}, as above, on {counted(len(routes), 'route')}"))
        else:
            parts += ["", finding_view(findings[name], routes)]
        shown.add(name)
    if not is_short:
        parts += [*[""] * (circuit.verdict != "agree"), *_counts(results)]
    return Group(title, Padding.indent(Group(*parts), 2))


def _route_rows(shortest: str, failing: Sequence[str]) -> dict[str, str]:
    """The reduced circuit may fail on a route on which the circuit itself is right."""
    first = shortest if shortest in failing or not failing else failing[0]
    others = len({*failing} - {first})
    met = first + (f" (and {others} more)" if others else "")
    return {"route": met} | ({} if first == shortest else {"reduced": f"to {shortest}, as below"})


def finding_view(finding: Finding, routes: Sequence[str] = ()) -> RenderableType:
    line = f"{one_line(finding.called_at, 4096)}: " if finding.called_at else ""
    title = Text.assemble(
        (line + wording.headline(finding), "bold red"), (f"  {finding.id}", "dim")
    )
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="dim", no_wrap=True)
    facts.add_column(overflow="fold")
    rows = {
        "what": one_line(finding.message, 400),
        **_route_rows(finding.backend, routes or finding.routes),
        "versions": wording.versions(finding.versions),
    }
    if finding.known:
        rows["known"] = one_line(f"{finding.known.title} {finding.known.link or ''}", 400)
    if finding.changed_lines:
        rows["runs"] = one_line("; ".join(finding.changed_lines), 400)
    lines = finding.qasm.strip().splitlines()
    if len(lines) > _LINES_OF_QASM:
        lines[_LINES_OF_QASM:] = [f"... and {len(lines) - _LINES_OF_QASM:,} more lines"]
    rows["circuit"] = "\n".join(line[:200] for line in lines)
    for label, value in rows.items():
        facts.add_row(label, Text(printable(value)))
    outcomes = [Outcome(k, p, finding.observed.get(k, 0)) for k, p in finding.expected.items()]
    if finding.amplitudes:
        facts.add_row("state", _amplitudes(finding))
    elif finding.oracle != "state" and outcomes:
        facts.add_row("outcomes", _bars(outcomes[:4], "observed"))
    if finding.is_unconfirmed:
        facts.add_row("script", Text("unconfirmed: no script showed the fault", "yellow"))
    elif finding.reproducer:
        facts.add_row("script", Text(printable(finding.reproducer)))
    return Group(title, Padding.indent(facts, 2))


def findings_table(report: Report) -> Iterator[RenderableType]:
    """Yields a row for each finding that is not known."""
    findings = [finding for finding in report.findings if not finding.known]
    new = "new" if wording.consulted_known_issues(report) else ""
    for title, confirmed in (("Findings", True), ("Unconfirmed: no script showed these", False)):
        table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
        for column in ("id", "what", "gates", "seen", ""):
            table.add_column(column, overflow="fold")
        for each in (finding for finding in findings if finding.confirmed == confirmed):
            cells = each.id, wording.headline(each), str(each.gates), f"{each.count:,}"
            table.add_row(*map(Text, map(one_line, cells)), new)
        if table.rows:
            yield from (Text(title, "bold"), table, "")


def known_view(findings: Sequence[Finding], is_verbose: bool) -> Iterator[RenderableType]:
    """Yields one line for all these known findings, or if verbose a row for each."""
    if findings and not is_verbose:
        yield Text(wording.known_issues(findings, _HINT))
    elif findings:
        table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
        for column in ("id", "seen", "what"):
            table.add_column(column, overflow="fold")
        for each in findings:
            cells = each.id, f"{each.count:,}", each.known.title if each.known else ""
            table.add_row(*map(Text, map(one_line, cells)))
        yield from (Text("Known issues that fail nothing", "bold"), table, "")


def changes_view(report: Report, is_verbose: bool = False) -> Iterator[RenderableType]:
    """Lists what got worse, and then what was fixed. Unless verbose, the rest is only counted."""
    has_before, folded = wording.has_before(report), []
    for section in change_sections(report):
        heading = f"{section.title}: {counted(len(section.changes), 'result')}"
        if section.kind == "unchanged" and not has_before:
            continue  # the known issues have a line of their own
        if section.is_folded and not is_verbose:
            folded.append(f"{heading}.")
            continue
        yield Text(heading, "bold")
        lines = list(_change_lines(section.changes, has_before))
        room = _FIXES_LISTED if section.kind == "fix" else _CHANGES_LISTED
        yield from lines if is_verbose else lines[:room]
        if lines[room:] and not is_verbose:
            yield _note(f"  and {counted(len(lines[room:]), 'more line')}{_HINT}")
    if folded:
        yield Text.assemble(" ".join(folded), (_HINT, "dim"))


def _change_lines(changes: Iterable[Change], has_before: bool) -> Iterator[Text]:
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for change in changes:
        cause = ", ".join(change.findings) or one_line(change.message, 100)
        groups[change.circuit, wording.transition(change, has_before), cause].append(change.backend)
    for (circuit, transition, cause), routes in groups.items():
        more = f" and {len(routes) - 1} more" if routes[1:] else ""
        line = f"{circuit} on {routes[0]}{more}: {transition}" + (cause and f" ({cause})")
        yield Text("  " + one_line(line, 4096))


def as_text(report: Report) -> str:
    findings, shown = {finding.id: finding for finding in report.findings}, set[str]()
    views = (
        Text(wording.located_error(circuit))
        if circuit.error
        else circuit_view(circuit, findings, shown, circuit.verdict != "agree")
        for circuit in report.circuits
    )
    return _plain([*views, *known_view(harmless_findings(report), False)], report)


def findings_as_text(findings: Iterable[Finding], report: Report) -> str:
    return _plain(map(finding_view, findings), report)


def _plain(views: Iterable[RenderableType], report: Report) -> str:
    console = Console(file=io.StringIO(), width=120, color_system=None)
    with console.capture() as captured:
        for view in views:
            console.print(view)
        console.print(*map(Text, wording.scope(report, briefly=True)), sep="\n")
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _status(status: str) -> Text:
    return Text(status, _STYLES[status])


def _note(text: str) -> Text:
    return Text(printable(text), "dim")


def _label(result: Result) -> str:
    return one_line(route_of(result.backend, result.variant))


def _table(results: Sequence[Result]) -> Table:
    has_shots = any(result.sampled for result in results)
    columns = ["backend", "version", "status", "distance"]
    columns += ["shots", "p", "p(chi2)", "p(KS)", "sees"] if has_shots else []
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
    for column in columns:
        table.add_column(column, overflow="fold", no_wrap=column != "backend")
    for result in results:
        shots = result.sampled
        distances = [each for each in (result.distance, result.state_distance) if each is not None]
        distance = max(distances, default=shots.total_variation if shots else None)
        cells = [figure(distance)]
        if shots:
            figures = (shots.p_value, shots.chi2_p, shots.ks_p, shots.detectable)
            cells += [f"{shots.shots:,}", *map(figure, figures)]
        names = Text(_label(result)), Text(one_line(result.version or "-"))
        table.add_row(*names, _status(wording.status(result)), *cells)
    return table


def _remarks(results: Iterable[Result]) -> Iterator[Text]:
    """Yields why each result is what it is, and what it did not test. Each remark comes once."""
    remarks: dict[str, list[str]] = defaultdict(list)
    for result in results:
        texts = [result.message or wording.REASONS.get(result.reason or "", ""), *result.notes]
        if result.device and result.tolerance is not None and result.status == "agree":
            kind = "the filtered total variation" if result.device.filtering else "Hellinger's"
            texts.append(f"the distance is {kind}, and {result.tolerance:.2g} is allowed")
        if size := result.quality:
            texts.append(
                f"depth {size.depth:g}, {size.two_qubit:g} two-qubit gates, in {size.seconds:.2g} s"
            )
        if result.lowered:
            texts.append(f"lowered first: {', '.join(result.lowered)}")
        if result.sampled and result.sampled.pooled > _NOTABLE_POOLING and result.distance is None:
            texts.append(f"{result.sampled.pooled:.0%} of the probability is in pooled outcomes")
        for text in filter(None, texts):
            remarks[one_line(text, 300)].append(_label(result))
    for text, labels in remarks.items():
        named = ", ".join(labels)
        is_long = len(labels) > 1 and len(named) > _WIDEST_NAMES
        yield _note(f"{counted(len(labels), 'result') if is_long else named}: {text}")


def _differences(results: Iterable[Result]) -> Iterator[RenderableType]:
    labels: dict[tuple[Outcome, ...], str] = {}
    for result in results:
        if result.worst_outcomes and not result.is_excused_failure:
            labels.setdefault(tuple(result.worst_outcomes), _label(result))
    for outcomes, label in list(labels.items())[:4]:
        yield from ("", _bars(outcomes, label))


def _bars(outcomes: Sequence[Outcome], label: str) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
    for heading in ("outcome", "reference", label):
        table.add_column(Text(heading), overflow="fold")
    longest = max(max(row.expected, row.observed) for row in outcomes) or 1.0

    def bar(probability: float, style: str) -> Text:
        length = max(0, round(_BAR_WIDTH * probability / longest))
        return Text.assemble(f"{probability:<8.4g} ", ("#" * length, style))

    for row in outcomes:
        table.add_row(Text(row.outcome), bar(row.expected, "green"), bar(row.observed, "red"))
    return table


def _amplitudes(finding: Finding) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1), header_style="dim")
    for heading in ("basis", "reference", "observed"):
        table.add_column(heading, overflow="fold")
    for row in wording.amplitudes(finding)[:4]:
        table.add_row(*map(Text, map(one_line, row)))
    return table


def _counts(results: Sequence[Result]) -> Iterator[Text]:
    yield from _remarks(
        result
        for result in results
        if result.status in ("convention", "inconclusive") or not result.version
    )
    untested = any(result.status != "agree" for result in results)
    yield Text.assemble(
        f"{counted(len(results), 'result')}: {wording.tally(map(wording.status, results))}",
        (_HINT if untested else "", "dim"),
    )
