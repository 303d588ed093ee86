"""This module judges a folder of records, and shows and reports what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from qdiff._text import counted
from qdiff.audit.audit import Audit
from qdiff.audit.records import Records
from qdiff.audit.seeds import save_seed
from qdiff.config.options import Options
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report.wording import one_line
from qdiff.results.model import CircuitReport, Report, Result
from qdiff.run import Run

CALLS = "the program's calls"  # as the ledger names them

_LISTED = 5
_NO_CALLS = (
    "No call was recorded: the program made none of the calls into an SDK or a converter"
    " that qdiff knows. docs/audit.md lists them."
)
_NOT_STARTED = (
    "No call was recorded, since the recorder never started. That needs Python 3.9 or newer, and"
    " one that does not ignore or reset PYTHONPATH, as under -I or -E."
)


def judge_folder(
    folder: Path,
    options: Options,
    output: Output,
    save: Path | None = None,
    failure: str | None = None,
    is_verbose: bool = False,
) -> Report:
    """Returns the report on the calls in the folder, once it is shown and written.

    `failure` says how the program ended, if it failed.
    """
    records = Records(folder)
    with Run.opened(options, output.tell) as run, progress("judging the calls"):
        audit = Audit(run)
        for python, call in records:
            audit.judge(python, call)
            if save:
                with output.saving():
                    save_seed(call, save)
        circuits = audit.circuits(records.totals)
        run.ledger.expect(
            [CALLS, f"the rest of the program, which {failure}"] if failure else [CALLS]
        )
        for circuit in circuits:
            run.ledger.enter(circuit)
        if run.ledger.totals.held or run.ledger.totals.failed:
            run.ledger.note_judged([CALLS])
        report = report_on(run, "audit", [audit], circuits)
    summary = [
        *_by_site(circuits, is_verbose),
        *summary_of(circuits, records.has_started, is_verbose),
    ]
    if failure:
        summary.append(f"The program itself {failure}.")
    report = output.deliver(replace(report, summary=summary))
    output.show_findings(report.findings)
    output.show(*summary)
    return report


def report_on(
    run: Run, command: str, audits: Sequence[Audit], circuits: Sequence[CircuitReport]
) -> Report:
    """Returns the run's report, with what the audits know and the run does not."""
    report = run.report(command, len(circuits), circuits=circuits)
    assert report.scope
    places = {name: place for each in audits for name, place in each.first_places.items()}
    stages = {name: own for each in audits for name, own in each.stages.items()}
    ids = {name: shown for each in audits for name, shown in each.shown_ids.items()}
    findings = (replace(e, id=ids.get(e.id, e.id), called_at=places[e.id]) for e in report.findings)
    return replace(
        report,
        findings=[*{each.id: each for each in findings}.values()],
        versions={name: own for each in audits for name, own in each.versions.items()},
        # No flag would make the program reach further stages.
        scope=replace(report.scope, stages=stages, deep=True),
    )


def _by_site(circuits: Sequence[CircuitReport], is_verbose: bool) -> Iterator[str]:
    for circuit in circuits:
        if wrong := [each for each in circuit.results if each.has_failed]:
            names = ", ".join(dict.fromkeys(name for each in wrong for name in each.findings))
            yield one_line(f"{circuit.name}: {counted(len(wrong), 'call')} failed ({names})", 4096)
        elif is_verbose:
            reasons = dict.fromkeys(e.message for e in circuit.results if not e.is_judged)
            why = f" ({'; '.join(reasons)})" if reasons else ""
            yield one_line(f"{circuit.name}: {_endings(circuit.results)}{why}", 4096)


def _endings(results: Sequence[Result]) -> str:
    ends = Counter(
        "failed" if each.has_failed else "right" if each.is_judged else "not judged"
        for each in results
    )
    return ", ".join(f"{ends[e]:,} {e}" for e in ("right", "failed", "not judged") if ends[e])


def summary_of(
    circuits: Sequence[CircuitReport], has_started: bool, is_verbose: bool
) -> Iterator[str]:
    """Yields the lines that count the calls, and that say why some were not judged."""
    if not circuits:
        yield _NO_CALLS if has_started else _NOT_STARTED
        return
    results = [each for circuit in circuits for each in circuit.results]
    reasons = Counter(each.message for each in results if not each.is_judged)
    left_out = sum(each.left_out for each in circuits)
    whole = f"{counted(len(results) + left_out, 'call')} at {counted(len(circuits), 'place')}"
    sample = f", of which {len(results):,} were examined" if left_out else ""
    yield f"{whole}{sample}: {_endings(results)}."
    for reason, count in reasons.most_common(None if is_verbose else _LISTED):
        first = next(e.name for e in circuits if any(r.message == reason for r in e.results))
        yield f"  {count:,} not judged: {one_line(reason, 200)} (as at {one_line(first, 4096)})"
    if len(reasons) > _LISTED and not is_verbose:
        yield f"  and {counted(len(reasons) - _LISTED, 'other reason')} (--verbose lists them)"
