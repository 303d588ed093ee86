"""This module runs one command under two releases of an SDK, and reports what has changed."""

from __future__ import annotations

import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from qdiff._errors import Unavailable, UsageError
from qdiff.audit import presentation
from qdiff.audit.audit import Audit
from qdiff.audit.pairs import changes_between
from qdiff.audit.program import ending_of, run_recorded
from qdiff.audit.records import Records
from qdiff.audit.session import CALLS, report_on
from qdiff.audit.summary import count_of_calls, summary_of
from qdiff.envs import find_interpreter
from qdiff.envs.overlay import overlay_of
from qdiff.output.progress import progress
from qdiff.results.model import Change, CircuitReport, Report
from qdiff.results.presentation import Presentation
from qdiff.run import Run
from qdiff.workers import Installation
from qdiff_adapters import recording


def compare_releases(
    run: Run,
    installations: Sequence[Installation],
    command: Sequence[str],
    environment: Mapping[str, str],
) -> Report:
    """Returns the report on the command's calls, which fails on what got worse."""
    (old, before, *_), (new, after, circuits, has_started) = runs = [
        _audited(run, each, command, environment) for each in installations
    ]
    changes = [*changes_between(old.calls, new.calls, run.options.asked.max_growth or {})]
    if after and not before:
        sdk, how = installations[1].sdk, f"it {ending_of(after)}"
        changes.insert(0, Change("regression", "the program", sdk, "agree", "crash", how, (), True))
    unjudged = [each.circuit for each in changes if each.kind == "lost" and not each.is_worse]
    if after and before:
        unjudged.append(f"the rest of the program, which {ending_of(after)} and failed before too")
    run.ledger.expect([CALLS, *unjudged])
    for circuit in circuits:
        run.ledger.record(circuit)
    if any(each.bears_on_circuit for circuit in circuits for each in circuit.results):
        run.ledger.note_judged([CALLS])
    run.ledger.fail(sum(each.is_worse for each in changes))
    report = report_on(run, "releases", [each for each, *_ in runs], circuits)
    shown = Presentation(
        sentences=[f"Under {installations[1]}: {count_of_calls(circuits, has_started)}"],
        sections=presentation.sections(circuits),
        has_every_result=True,
    )
    summary = list(summary_of(circuits, has_started, is_verbose=False))
    return replace(report, changes=changes, summary=summary, presentation=shown)


def _audited(
    run: Run, installation: Installation, command: Sequence[str], environment: Mapping[str, str]
) -> tuple[Audit, int, list[CircuitReport], bool]:
    """Returns the audit of the command under one release, its exit status, and its sites.

    The last entry says whether the recorder has started.
    """
    sdk, release, tell = installation.manifest, installation.release, run.engine.tell
    assert release
    with tempfile.TemporaryDirectory(prefix="qdiff-", ignore_cleanup_errors=True) as scratch:
        try:
            python = find_interpreter(sdk.name, release, tell)
            overlay = overlay_of(sdk, python, Path(scratch, "release"))
        except Unavailable as error:
            raise UsageError(str(error)) from None
        path = filter(None, [str(overlay.first), environment.get("PYTHONPATH")])
        variables = {"PYTHONPATH": os.pathsep.join(path), recording.LAST_VARIABLE: overlay.last}
        tell(f"running the command under {installation}")
        status = run_recorded(
            command, Path(scratch), {**environment, **variables}, sys.stderr.fileno()
        )
        audit, records = Audit(run, installation), Records(Path(scratch))
        with progress("judging the calls"):
            for _, call in records:
                if call.site.sdk != sdk.name:
                    continue
                if (used := call.packages.get(sdk.package)) != overlay.version:
                    raise UsageError(f"the command used {sdk.package} {used}, and not {release}")
                audit.judge(python, call)
    return audit, status, audit.circuits(records.totals), records.has_started
