from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from qdiff._errors import UsageError
from qdiff._files import check_writable
from qdiff._text import counted
from qdiff.cli.flags import Flags, Paths, Scheduler, Shard, Tags, comparing, parse_shard


@comparing("noise", devices=True)
def regress(
    flags: Flags,
    paths: Paths = None,
    baseline: Annotated[
        Path | None, Option(metavar="FILE", help="What to compare with. Default: known issues.")
    ] = None,
    update_baseline: Annotated[
        bool, Option("--update-baseline", help="Write these results to the baseline.")
    ] = False,
    tags: Tags = None,
    scheduler: Scheduler = None,
    shard: Shard = None,
) -> int:
    """Say what has changed since a baseline.

    It runs every route unless -b names one, and exits with 1 only for what got worse.

    \b
    Examples:
      qdiff regress circuits/ --baseline baseline.toml --update-baseline
      qdiff regress circuits/ --baseline baseline.toml --junit qdiff.xml
      qdiff regress --tag dynamic -b qiskit
    """
    from qdiff.cli.output import Output
    from qdiff.cli.sweeping import chosen_inputs, conclude, sweep
    from qdiff.compare.comparison import Comparison
    from qdiff.compare.spreading import is_worth_processes
    from qdiff.engine.executors import executor_for
    from qdiff.engine.selection import for_run
    from qdiff.regress.baseline import read_baseline
    from qdiff.regress.regression import Regression

    if update_baseline:
        if not baseline:
            raise UsageError("--update-baseline needs --baseline FILE")
        check_writable(baseline)
    if baseline and baseline.resolve() in {Path(p).resolve() for p in flags.outputs.values()}:
        raise UsageError(f"a report would overwrite the baseline {baseline}")
    output = Output(flags.outputs, flags.out)
    options = flags.options()
    inputs = chosen_inputs(paths, tags, shard, options)
    options = for_run(options, len(inputs), deep_by_default=True, takes_devices=True)
    if scheduler and options.devices.keys() & options.backends:
        raise UsageError("a device's budget is kept on one machine, so it takes no --scheduler")
    if options.dry_run and update_baseline:
        raise UsageError("--dry-run gives no results for --update-baseline to write")
    if baseline and baseline.exists() and not update_baseline:
        options = options.using(earlier_releases=read_baseline(baseline).releases)
    with Comparison.opened(options, output.tell) as comparison:
        regression = Regression(comparison, inputs, baseline, update_baseline)
        is_long = is_worth_processes(comparison, inputs)
        with executor_for(comparison.engine, comparison.selection, scheduler, is_long) as executor:
            done = sweep(
                flags, output, comparison, executor, inputs, regression.select, regression.changes
            )
        outcome, was_written = "was not written", False
        if update_baseline and not done.met_trouble:
            with output.saving():
                outcome = f"was written, and accepts {counted(regression.update(), 'failure')}"
                was_written = True
        elif baseline and not update_baseline and regression.unlisted:
            missing = counted(regression.unlisted, "result")
            output.tell(f"{baseline} lacks {missing} of this run, which --update-baseline adds")
        use = regression.baseline_use(was_written)
        results = done.count, done.circuits, done.changes
        report = comparison.report("regress", done.exit_status, *results, use, parse_shard(shard))
    if not update_baseline:
        return conclude(output, report)
    from qdiff.report import wording
    from qdiff.report.terminal import changes_view

    output.deliver(report)
    output.show(*changes_view(report), *wording.scope(report, briefly=True))
    output.show(f"{baseline} {outcome}")
    return report.exit_status
