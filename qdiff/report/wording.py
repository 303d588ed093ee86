"""Phrases and figures that every form of report shares."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from qdiff._text import counted, printable
from qdiff.results.finding import Finding
from qdiff.results.model import Boundary, Change, CircuitReport, DeviceFigures, Report, Result
from qdiff.results.status import FAILURES

_FAULTS = {"differ": "wrong result", "crash": "crash", "timeout": "hang"}
_FAULTS_BY_ORACLE = {"syntax": "invalid output", "spelling": "refusal of a valid program"}

CHANGE_TITLES = {
    "regression": "New failures",
    "lost": "No longer supported",
    "fix": "Fixed",
    "gained": "Newly supported",
    "unchanged": "Failing as before",
}


def one_line(text: str, width: int = 200) -> str:
    line = " ".join(printable(text).split())
    return line if len(line) <= width else line[: width - 3] + "..."


def figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2g}"


def size(circuit: CircuitReport) -> str:
    if circuit.qubits is None or circuit.operations is None:
        return ""
    return f"  ({counted(circuit.qubits, 'qubit')}, {counted(circuit.operations, 'operation')})"


def headline(finding: Finding) -> str:
    fault = _FAULTS_BY_ORACLE.get(finding.oracle) or _FAULTS.get(finding.status, finding.status)
    where = "" if finding.part == finding.stage else f", in {finding.part}"
    return one_line(f"{finding.sdk}: {fault} at {finding.stage}{where}")


def versions(packages: dict[str, str]) -> str:
    return one_line(", ".join(f"{name} {version}" for name, version in packages.items()))


def tally(words: Iterable[str]) -> str:
    return ", ".join(f"{count:,} {word}" for word, count in Counter(words).most_common())


def failures(circuit: CircuitReport) -> list[Result]:
    return [result for result in circuit.results if result.status in FAILURES]


def located_error(circuit: CircuitReport) -> str:
    assert circuit.error
    error = circuit.error
    place = ":".join(str(part) for part in (error.file, error.line, error.column) if part)
    return printable(f"{one_line(place, 4096)}: {error.message}\n{error.excerpt}".rstrip())


def transition(change: Change) -> str:
    return f"{change.before or 'not run'} -> {change.after}"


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
    """The whole run in one sentence."""
    confirmed = [finding for finding in report.findings if finding.confirmed]
    known = sum(finding.known is not None for finding in confirmed)
    found = counted(len(confirmed), "finding") + (f" ({known} known)" if known else "")
    if unconfirmed := len(report.findings) - len(confirmed):
        found += f" and {unconfirmed} unconfirmed"
    stats = report.stats
    return (
        f"{found} in {counted(stats.circuits, 'circuit')}; "
        f"{counted(stats.executions, 'execution')}, {stats.seconds:,.1f} s, seed {report.seed}"
    )
