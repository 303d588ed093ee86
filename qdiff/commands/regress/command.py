"""This module runs the circuits, holds them to the baseline, and writes it if asked to."""

from __future__ import annotations

from pathlib import Path

from qdiff._errors import UsageError
from qdiff._text import counted
from qdiff.commands.regress.baseline import read_baseline
from qdiff.commands.regress.regression import Regression
from qdiff.config.options import Options
from qdiff.executors.choice import executor_for
from qdiff.executors.parts import is_worth_processes
from qdiff.inputs.files import shard_of
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.regression.many_circuits import ChangeFinder, Workload, conclude
from qdiff.regression.rounds import Rounds, is_worth_selecting
from qdiff.report import wording
from qdiff.run import Run


def run(
    workload: Workload,
    baseline: Path | None,
    updates: bool,
    runs_all: bool,
    options: Options,
    output: Output,
) -> int:
    """Says what has changed since the baseline, or with `updates` writes a new one."""
    inputs = workload.every_input(options)
    is_deep = for_run(options, deep_by_default=True, takes_devices=True).deep
    selects = bool(is_deep and not runs_all and is_worth_selecting(inputs, options))
    if not selects:  # or else the shards share out the routes
        inputs = shard_of(inputs, *workload.shard, output.tell)
    options = for_run(options, len(inputs), deep_by_default=True, takes_devices=True)
    if workload.scheduler and options.file.devices.keys() & options.backends:
        raise UsageError("a device's budget is kept on one machine, so it takes no --scheduler")
    if options.on_devices.dry_run and updates:
        raise UsageError("--dry-run gives no results for --update-baseline to write")
    if baseline and baseline.exists() and not updates:
        options = options.using(earlier_releases=read_baseline(baseline).releases)
    with Run.opened(options.using(scripts_known=output.folders.is_named), output.tell) as run:
        regression = Regression(run, inputs, baseline, updates, selects)
        finder = ChangeFinder(run, output, regression.select, regression.changes)
        is_long = is_worth_processes(run, inputs)
        with executor_for(run.engine, run.selection, workload.scheduler, is_long) as executor:
            if is_deep:
                rounds = Rounds(finder, executor, workload, selects, bool(baseline))
                inputs = rounds.compare(inputs, regression.has_result)
            else:
                finder.compare(executor, inputs, workload)
        run.expect_routes()
        outcome, was_written = "was not written", False
        if updates and not run.ledger.unjudged:
            with output.saving():
                outcome = f"was written, and accepts {counted(regression.update(), 'failure')}"
                was_written = True
        elif baseline and not updates and regression.unlisted:
            missing = counted(regression.unlisted, "result")
            output.tell(f"{baseline} lacks {missing} of this run, which --update-baseline adds")
        report = run.report(
            "regress",
            len(inputs),
            regression.baseline_use(was_written),
            circuits=finder.circuits,
            changes=finder.changes,
        )
    if not updates:
        return conclude(output, report)
    output.show_changes(output.deliver(report))
    output.show(*wording.scope(report, briefly=True))
    output.show(f"{baseline} {outcome}")
    return report.exit_status
