"""This module judges a folder of records, and shows and reports what came of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from qdiff._text import counted
from qdiff.audit.audit import Audit, reasons_of
from qdiff.audit.records import Records
from qdiff.audit.seeds import save_seed
from qdiff.config.options import Options
from qdiff.output.output import Output
from qdiff.output.progress import progress
from qdiff.report.wording import one_line
from qdiff.results.model import CircuitReport, Report
from qdiff.results.scope import STAGES
from qdiff.run import Run

_CALLS = "the program's calls"
_LISTED = 5
_NO_CALLS = (
    "No call into Qiskit, Cirq, PennyLane or pyQuil was recorded. A Python that ignores or resets"
    " PYTHONPATH, as under -I or -E, records none."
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
            [_CALLS, *([f"the rest of the program, which {failure}"] if failure else [])]
        )
        for circuit in circuits:
            run.ledger.enter(circuit)
        if run.ledger.totals.held or run.ledger.totals.failed:
            run.ledger.note_judged([_CALLS])
        report = run.report("audit", len(circuits), circuits=circuits)
    assert report.scope
    judged = {(e.sdk, e.stage) for e, own in audit.results.items() if any(r.is_judged for r in own)}
    stages = {sdk: [each for each in STAGES if (sdk, each) in judged] for sdk in audit.versions}
    report = replace(
        report,
        findings=[*map(audit.located, report.findings)],
        versions=audit.versions,
        scope=replace(report.scope, stages=stages),
        summary=[
            *_summary(circuits, is_verbose),
            *([f"The program itself {failure}."] if failure else []),
        ],
    )
    report = output.deliver(report)
    output.show_findings(report.findings)
    output.show(*report.summary)
    return report


def _summary(circuits: list[CircuitReport], is_verbose: bool) -> Iterator[str]:
    if not circuits:
        yield _NO_CALLS
        return
    most = None if is_verbose else _LISTED
    for circuit in circuits:
        if wrong := [each for each in circuit.results if each.has_failed]:
            names = ", ".join(dict.fromkeys(name for each in wrong for name in each.findings))
            yield one_line(f"{circuit.name}: {counted(len(wrong), 'wrong result')} ({names})", 4096)
        elif is_verbose:
            yield one_line(f"{circuit.name}: {circuit.verdict}", 4096)
    results = [each for circuit in circuits for each in circuit.results]
    left_out, reasons = sum(each.left_out for each in circuits), reasons_of(circuits)
    ends = Counter(
        "wrong" if e.has_failed else "right" if e.is_judged else "not judged" for e in results
    )
    counts = [f"{ends[word]:,} {word}" for word in ("right", "wrong", "not judged") if ends[word]]
    whole = f"{counted(len(results) + left_out, 'call')} at {counted(len(circuits), 'place')}"
    sample = f"; a sample of {len(results):,} stood for them" if left_out else ""
    yield f"{whole}{sample}: {', '.join(counts)}."
    for reason, count in reasons.most_common(most):
        yield f"  {count:,} not judged: {one_line(reason, 200)}"
    if most and len(reasons) > most:
        yield f"  and {counted(len(reasons) - most, 'other reason')} (--verbose lists them)"
