"""This module judges a folder of records, and shows and reports what came of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from qdiff.audit import presentation
from qdiff.audit.audit import Audit
from qdiff.audit.records import Records
from qdiff.audit.seeds import save_seed
from qdiff.audit.summary import by_site, count_of_calls, summary_of
from qdiff.config.options import Options
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.results.model import CircuitReport, Report
from qdiff.results.presentation import Presentation
from qdiff.run import Run

CALLS = "the program's calls"  # as the ledger names them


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
    ending = [f"The program itself {failure}."] if failure else []
    summary = [
        *by_site(circuits, is_verbose),
        *summary_of(circuits, records.has_started, is_verbose),
        *ending,
    ]
    shown = Presentation(
        presentation.headline(circuits, bool(failure)),
        [count_of_calls(circuits, records.has_started), *ending],
        presentation.sections(circuits),
        has_every_result=True,
    )
    report = output.deliver(replace(report, summary=summary, presentation=shown))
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
