from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from qdiff._text import counted
from qdiff.cli.flags import (
    Flags,
    Paths,
    Scheduler,
    Shard,
    Tags,
    Time,
    comparing,
    parse_duration,
    parse_shard,
)

if TYPE_CHECKING:
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.executors import Executor
    from qdiff.fuzz.store import Campaign

_RELEASE = "A version, latest, or the path of a Python, a wheel or a checkout."


@comparing("noise", "reference")
def releases(
    flags: Flags,
    sdk: Annotated[str, Argument(metavar="SDK", help="qiskit, cirq, pyquil or pennylane.")],
    old: Annotated[str, Argument(metavar="OLD", help=_RELEASE)],
    new: Annotated[str, Argument(metavar="NEW", help="Likewise.")],
    paths: Paths = None,
    time: Time = None,
    tags: Tags = None,
    scheduler: Scheduler = None,
    shard: Shard = None,
) -> int:
    """Compare two releases of one SDK.

    It lists regressions, fixes and changes of support, and exits with 1 on a regression.

    \b
    Examples:
      qdiff releases qiskit 2.4.0 2.5.0 circuits/
      qdiff releases cirq latest ~/src/Cirq/cirq-core --time 10m
      qdiff releases qiskit 1.4.3 latest -b qiskit+transpile,level=3
    """
    from functools import partial

    from qdiff.cli.output import Output
    from qdiff.cli.sweeping import chosen_inputs, conclude, sweep
    from qdiff.compare.comparison import Comparison
    from qdiff.compare.spreading import is_worth_processes
    from qdiff.engine.executors import executor_for
    from qdiff.engine.selection import for_run
    from qdiff.regress.releases import (
        campaign_changes,
        check_routes,
        on_releases,
        one_sided_failures,
        release_changes,
    )

    seconds, part = parse_duration(time), parse_shard(shard)
    options = on_releases(flags.options(reference=True), sdk, [old, new])
    if flags.backends:
        check_routes(flags.options(), sdk)
    output = Output(flags.outputs, flags.out)
    inputs = chosen_inputs(paths, tags, shard, options)
    options = for_run(options, len(inputs), deep_by_default=True)
    with (
        Comparison.opened(options, output.tell) as comparison,
        executor_for(
            comparison.engine,
            selection := comparison.selection,
            scheduler,
            (seconds or 0) >= 30 or is_worth_processes(comparison, inputs),
        ) as executor,
    ):
        changes_of = partial(release_changes, selection)
        done = sweep(flags, output, comparison, executor, inputs, one_sided_failures, changes_of)
        if seconds:
            run = _fuzz_both(comparison, executor, seconds, part)
            done.changes += campaign_changes(selection, run.ledger.findings)
            fuzzed = run.report().stats.circuits
            output.tell(f"fuzzed both releases with {counted(fuzzed, 'circuit')}")
            done.count += fuzzed
            comparison.ledger.merge(run.ledger)
            comparison.reaches |= run.reaches
        report = comparison.report(
            "releases", done.exit_status, done.count, done.circuits, done.changes, shard=part
        )
    if seconds and report.scope:
        stats = replace(report.stats, found_seconds=run.progress.found_seconds)
        report = replace(report, stats=stats, scope=replace(report.scope, campaign=run.state))
    return conclude(output, report)


def _fuzz_both(
    comparison: Comparison, executor: Executor, seconds: float, shard: tuple[int, int]
) -> Campaign:
    from qdiff.cli.progress import interruptions, progress
    from qdiff.fuzz.scheduling import advance
    from qdiff.fuzz.starting import new_run

    run = new_run(comparison.options, comparison.selection, [], shard, None, seconds)
    with progress("fuzzing both") as update, interruptions() as stop:
        for _ in advance(comparison, executor, run):
            update(*run.standing())
            if stop.is_set():
                break
    return run
