"""These are the phrases and figures that every form of report shares."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from qdiff._text import counted, printable
from qdiff.oracles.registry import fault_named_by
from qdiff.report.failure_kinds import harmless_findings
from qdiff.results.finding import Finding
from qdiff.results.model import (
    Boundary,
    Change,
    CircuitReport,
    DeviceFigures,
    Report,
    Result,
    Totals,
)
from qdiff.results.scope import BaselineUse, Scope, StepUse, stages_to_name
from qdiff.results.status import Untested

_FAULTS = {"differ": "wrong result", "crash": "crash", "timeout": "hang"}
_MOST_UNJUDGED = 8
_MOST_KNOWN = 3

# These ask about the user's circuit. Each has its noun for an entry of `Report.circuits`.
ENTRIES = {"equiv": "pair", "test": "test", "mutate": "mutant", "locate": "version"}

_UNFINISHED = {"running": "still running", "stopped": "stopped before its end"}
_MODES = {
    "both": "Exact results and shots were both asked for.",
    "exact": "Not compared: shots (--mode exact).",
    "sampled": "Not compared: exact results (--mode sampled), so a small error can pass.",
}
_CHANGE_TITLES = {
    "regression": "New failures",
    "lost": "No longer supported",
    "fix": "Fixed",
    "gained": "Newly supported",
    "grown": "Larger output",
    "shrunk": "Smaller output",
    "unchanged": "Failing as before",
}
REASONS: dict[str, str] = {
    Untested.REFUSED: "the route refused the circuit",
    Untested.ILLEGAL_TEXT: "the text is not strictly legal, so it may be refused",
    Untested.NOT_APPLICABLE: "the check does not apply to this circuit",
    Untested.UNAVAILABLE: "the SDK is not available",
    Untested.LIMIT: "it ran into a limit of size, memory or time",
    Untested.NO_REFERENCE: "there was no reference to compare with",
    Untested.OUT_OF_REACH: "it is out of the reach of every reference",
    Untested.PARTLY_CHECKED: "only a part of it could be checked",
    Untested.TOO_COARSE: "the tolerance or the noise is too coarse to show a fault",
    Untested.UNDECIDED: "the check could not decide",
    Untested.UNREADABLE: "qdiff could not read the result",
    Untested.INVALID_CASE: "a case that qdiff derived was invalid",
    Untested.NOT_REACHED: "the assertion is never reached",
    Untested.DRY_RUN: "this was a dry run",
    Untested.OUTAGE: "the device was out of service",
    Untested.ADAPTER_FAULT: "qdiff's adapter for the SDK failed",
    Untested.HOST_FAULT: "qdiff itself failed",
    Untested.USERS_MISTAKE: "your own code could not be run",
    Untested.INTERRUPTED: "its worker was interrupted",
}


def one_line(text: str, width: int = 200) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= width else line[: width - 3] + "..."


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2g}"


def percent(share: float | None) -> str:
    """Returns the share rounded down, so that 100% means all."""
    return "-" if share is None else f"{int(share * 1000 + 1e-9) / 10:.1f}%"


def size(circuit: CircuitReport) -> str:
    if circuit.qubits is None or circuit.operations is None:
        return ""
    return f"  ({counted(circuit.qubits, 'qubit')}, {counted(circuit.operations, 'operation')})"


def fault(finding: Finding) -> str:
    return fault_named_by(finding.oracle) or _FAULTS.get(finding.status, finding.status)


def headline(finding: Finding) -> str:
    where = "" if finding.part == finding.stage else f", in {finding.part}"
    return one_line(f"{finding.owner}: {fault(finding)} at {finding.stage}{where}")


def versions(packages: dict[str, str]) -> str:
    return one_line(", ".join(f"{name} {version}" for name, version in packages.items()))


def tally(words: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in Counter(words).most_common())


def status(result: Result) -> str:
    """Returns a result's status, or "known" for a failure that does not count."""
    return "known" if result.is_excused_failure else result.status


def why_untested(result: Result) -> str:
    """Returns the reason for which nothing was judged, and then the result's own message."""
    parts = REASONS.get(result.reason or ""), result.message
    return ": ".join(filter(None, parts)) or "the report does not record why"


def known_issues(findings: Sequence[Finding], hint: str = "") -> str:
    """Returns the one line for all the known findings that fail nothing."""
    first, *others = findings
    if first.known and not others:
        return one_line(f"1 known issue fails nothing: {first.id} ({first.known.title}).", 400)
    names = ", ".join(each.id for each in findings[:_MOST_KNOWN])
    more = len(findings[_MOST_KNOWN:])
    rest = f" and {more:,} more{hint}" if more else ""
    return one_line(f"{len(findings):,} known issues fail nothing: {names}{rest}.", 400)


def failures(circuit: CircuitReport) -> list[Result]:
    return [result for result in circuit.results if result.counts_against_circuit]


def located_error(circuit: CircuitReport) -> str:
    assert circuit.error
    error = circuit.error
    place = ":".join(str(part) for part in (error.file, error.line, error.column) if part)
    return printable(f"{one_line(place, 4096)}: {error.message}\n{error.excerpt}".rstrip())


def amplitudes(finding: Finding) -> list[tuple[str, str, str]]:
    """Returns each basis state's expected and observed amplitude, in enough digits to differ."""
    pairs = {state: (complex(*a[:2]), complex(*a[2:])) for state, a in finding.amplitudes.items()}
    gaps = (abs(expected - observed) for expected, observed in pairs.values())
    widest = max((gap for gap in gaps if 0 < gap < math.inf), default=1)
    digits = min(15, max(4, 1 - math.floor(math.log10(widest))))

    def written(amplitude: complex) -> str:
        return f"{amplitude.real:+z.{digits}f}{amplitude.imag:+z.{digits}f}i"

    return [(state, written(right), written(seen)) for state, (right, seen) in pairs.items()]


def entry_noun(report: Report) -> str:
    """Returns what an entry of the report's `circuits` is."""
    is_of_calls = report.command == "audit" or (report.command == "releases" and report.summary)
    return "call site" if is_of_calls else ENTRIES.get(report.command, "circuit")


def has_before(report: Report) -> bool:
    """Says whether there was an earlier state, which `regress` lacks without a baseline."""
    if report.command != "regress":
        return True
    if report.scope:
        return bool(report.scope.baseline)
    return not any(each.kind == "unchanged" and not each.before for each in report.changes)


def change_titles(report: Report) -> dict[str, str]:
    if not has_before(report):
        return _CHANGE_TITLES | {"unchanged": "Known issues"}
    if report.scope and report.scope.baseline and report.scope.baseline.written:
        return _CHANGE_TITLES | {"regression": "Newly accepted failures"}
    return _CHANGE_TITLES


def transition(change: Change, has_before: bool) -> str:
    return f"{change.before or 'not run'} -> {change.after}" if has_before else change.after


def consulted_known_issues(report: Report) -> bool:
    """Says whether known issues were consulted. Only then is a finding with no label a new one."""
    if report.scope:
        return report.scope.known_issues
    return any(finding.known for finding in report.findings)


def unfinished(report: Report) -> str | None:
    return _UNFINISHED.get(report.scope.campaign or "") if report.scope else None


def scope(report: Report, briefly: bool = False) -> list[str]:
    """Returns sentences on what was and was not run.

    The terminal has them `briefly`: without what goes without saying, or what it has told already.
    """
    if not (ran := report.scope):
        is_old = report.stats.executions and not briefly
        campaign = ", or whether the campaign finished" if report.command == "fuzz" else ""
        return [f"This report does not record what was left out{campaign}."] if is_old else []
    if report.command in ENTRIES and not report.versions:
        return [*["No SDK ran."] * (not briefly), *unjudged(report)]
    if briefly and not report.versions:
        return []
    said = [each for each in _sentences(report, ran, briefly) if not (briefly and each[1])]
    return [*(one_line(sentence, 1000) for sentence, _ in said), *unjudged(report)]


def unjudged(report: Report) -> list[str]:
    """Returns the line that lists what the user named and nothing judged, if there is any."""
    if not report.unjudged:
        return []
    more = len(report.unjudged[_MOST_UNJUDGED:])
    names = "; ".join(one_line(each) for each in report.unjudged[:_MOST_UNJUDGED])
    return [f"Judged nowhere: {names}{f'; and {more:,} more' if more else ''}."]


def _checks(totals: Totals) -> str:
    def by_kind(counts: dict[str, int]) -> str:
        return ", ".join(f"{kind} {count:,}" for kind, count in Counter(counts).most_common())

    ends = f"{totals.held:,} held, {totals.failed:,} failed"
    if totals.untested:
        ends += f", {sum(totals.untested.values()):,} untested ({by_kind(totals.untested)})"
    return f"Checks: {ends}." + (f" Excused: {by_kind(totals.excused)}." if totals.excused else "")


def _sentences(report: Report, ran: Scope, briefly: bool) -> Iterator[tuple[str, bool]]:
    """Yields each sentence on the run's scope, with whether it can go unsaid."""
    if ran.campaign:
        yield f"The campaign {_state(ran.campaign)}.", True
    if ran.dry_run:
        yield "This was a dry run: nothing was compared.", True
        return
    if report.command in ("equiv", "mutate"):  # which trust the SDK, and do not test it
        yield f"The circuits ran on {', '.join(report.versions)}.", True
    else:
        stages = list(_stages(ran))
        yield from ((each, False) for each in ([" ".join(stages)] if briefly else stages) if each)
        if not briefly and (known := harmless_findings(report)):
            yield known_issues(known), True
        yield from _judging(report, ran)
        if (totals := report.totals) and (totals.held or totals.failed or totals.untested):
            yield _checks(totals), not (totals.untested or totals.excused)
    yield from ((_step_use(each, len(ran.steps) > 1), False) for each in ran.steps)
    for name, why in report.unavailable.items():
        yield f"{name} did not run at all: {why}", True
    if ran.selected:
        cells, left_out = ran.selected.cells, ran.selected.left_out
        ran_on = f"A covering selection ran {cells:,} pairs of circuit and route"
        yield f"{ran_on}, and left out {left_out:,}, which --all runs too.", False
    if ran.shard[1] > 1:
        yield f"This is shard {ran.shard[0]} of {ran.shard[1]} alone.", False
    if ran.baseline:
        yield from _baseline(ran.baseline, report.changes)
    elif report.command == "regress":
        rule = "only a known issue is accepted" if ran.known_issues else "no failure is accepted"
        yield f"There was no baseline, so {rule}.", False


def _step_use(use: StepUse, has_company: bool) -> str:
    step = f"On {use.route}, {use.step}" if has_company else use.step
    did = f"{step} changed {use.changed:,} of {counted(use.tried, 'circuit')}"
    if use.refused:
        did += f" and refused {use.refused:,} more"
    if use.mistake:
        return f"{did}, and on some {use.mistake}"
    return f"{did}." if use.changed or use.has_failed else f"{did}, so it was not tested."


def _state(campaign: str) -> str:
    verb = {"running": "is ", "stopped": "was "}.get(campaign, "")
    return verb + _UNFINISHED.get(campaign, campaign)


def _stages(ran: Scope) -> Iterator[str]:
    hint = "" if ran.deep else " (see --deep)"
    if ran.stages is None:
        yield f"Which stages were tested is not recorded; --deep was {'on' if ran.deep else 'off'}."
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for name, tested in (ran.stages or {}).items():
        alike[tuple(tested)].append(name)
    for stages, names in alike.items():
        where = ", ".join(names)
        left = ", ".join(each for each in stages_to_name(stages) if each not in stages)
        if not stages:
            yield f"Nothing was tested on {where}."
        elif all("+" in name for name in names):
            yield f"Tested on {where}: {', '.join(stages)}."
        elif left:
            yield f"Tested on {where}: {', '.join(stages)}. Not tested: {left}{hint}."
        else:
            yield f"Tested on {where}: every stage{hint and ', on the named routes alone'}{hint}."


def _judging(report: Report, ran: Scope) -> Iterator[tuple[str, bool]]:
    yield _MODES.get(ran.mode, f"The mode was {ran.mode}."), ran.mode == "both"
    if not ran.reference:
        yield "qdiff's own simulator, the reference, was off (--no-reference).", False
    elif report.command != "test":  # whose suite judges
        yield "The reference was qdiff's own simulator, where a circuit was in its reach.", True
    if report.noise:
        yield f"Every circuit ran under noise: {', '.join(report.noise)}.", False
    if ran.known_issues:
        yield "Known issues were consulted.", True
    elif report.command == "changes":
        yield "Known issues were not consulted, since only what the base lacks counts.", True
    else:
        yield "Known issues were not consulted (--no-known).", False


def _baseline(baseline: BaselineUse, changes: Sequence[Change]) -> Iterator[tuple[str, bool]]:
    if baseline.written:
        accepted = counted(baseline.newly_accepted, "failure")
        yield f"Newly accepted by {baseline.path}: {accepted}.", False
        return
    accepted = counted(sum(change.kind == "unchanged" for change in changes), "failure")
    yield f"The baseline was {baseline.path}, which accepts {accepted} of this run.", True
    if baseline.lacking:
        lacking = counted(baseline.lacking, "result")
        yield f"It lacks {lacking} of this run, so a loss of support there would not show.", True
    for name, other in baseline.stand_ins.items():
        yield f"It has no results of {name}, so those of {other} stood in.", True


def boundary(found: Boundary) -> str:
    state = "good" if found.kind == "first bad" else "bad"
    doubt = f" {', '.join(found.skipped)} could not be tried, so it may be earlier."
    return (
        f"The {found.kind} release is {found.release} ({found.finding}, on {found.backend}); "
        f"{found.previous} is {state}.{doubt if found.skipped else ''}"
    )


def shots(jobs: Sequence[DeviceFigures], is_dry_run: bool) -> str:
    skipped = [job.shots_saved for job in jobs if job.shots_saved]
    saving = f"{len(skipped):,} skipped as too noisy, which saves {counted(sum(skipped), 'shot')}"
    if is_dry_run:
        planned = [job.shots_planned for job in jobs if not job.shots_saved]
        return f"Would submit {counted(len(planned), 'job')}, {sum(planned):,} shots; {saving}."
    return f"Spent {counted(sum(job.shots_spent for job in jobs), 'shot')} on devices; {saving}."


def conclusion(report: Report) -> str:
    """Returns the whole run in one sentence."""
    stats = report.stats
    cost = f"{stats.seconds:,.1f} s, seed {report.seed}"
    if stats.cached:
        cost = f"{counted(stats.cached, 'result')} from the cache, {cost}"
    if stats.executions or report.command not in ENTRIES:
        cost = f"{counted(stats.executions, 'execution')}, {cost}"
    if report.command in ENTRIES and not report.findings:
        if not (report.summary and report.circuits):  # a file was invalid, or a suite was made
            return cost
        entries = counted(stats.circuits, ENTRIES[report.command])
        subject = one_line(report.circuits[0].name, 150) if report.command == "equiv" else entries
        return f"{subject}; {cost}"
    confirmed = [finding for finding in report.findings if not finding.is_unconfirmed]
    known = sum(finding.known is not None for finding in confirmed)
    found = counted(len(confirmed), "finding") + (f" ({known} known)" if known else "")
    if unconfirmed := len(report.findings) - len(confirmed):
        found += f" and {unconfirmed} unconfirmed"
    if state := unfinished(report):
        found = f"{state.capitalize()}, with {found}"
    return f"{found} in {counted(stats.circuits, entry_noun(report))}; {cost}"
