from __future__ import annotations

import shlex
import time as clock
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from qdiff._errors import UsageError
from qdiff._outputs import REPORT
from qdiff.cli.flags import Flags, Scheduler, Shard, Time, comparing, parse_duration, parse_shard

if TYPE_CHECKING:
    from collections.abc import Iterator

    from qdiff.cli.output import Output
    from qdiff.compare.comparison import Comparison
    from qdiff.fuzz.store import Campaign

_SAVE_SECONDS = 3


@comparing("max_growth", "noise", "observable", "gradient", "sweep", "reference", "verbose")
def fuzz(
    flags: Flags,
    paths: Annotated[
        list[str] | None, Argument(metavar="[SEED...]", help="Files or folders to start from.")
    ] = None,
    time: Time = None,
    count: Annotated[
        int | None, Option(metavar="N", min=1, help="Try this many circuits on each SDK.")
    ] = None,
    resume: Annotated[
        bool, Option("--resume", help="Go on with the run in --out, or else the latest.")
    ] = False,
    scheduler: Scheduler = None,
    shard: Shard = None,
) -> int:
    """Hunt for bugs, and reduce each to a few gates and a script.

    It runs every route unless -b names one, for 10 minutes unless told otherwise, and saves under
    reports/. It exits with 1 only for a confirmed finding that is not a known issue.

    \b
    Examples:
      qdiff fuzz --time 10m
      qdiff fuzz -b cirq --count 2000 --seed 7 --out hunt
      qdiff fuzz -b qiskit+pass,name=mypkg.CancelCX --count 200
      qdiff fuzz --resume --out hunt --time 1h
    """
    from qdiff.cli.output import Output
    from qdiff.compare.comparison import Comparison
    from qdiff.engine.executors import LocalExecutor, executor_for
    from qdiff.engine.selection import for_run
    from qdiff.fuzz import starting, store
    from qdiff.fuzz.scheduling import advance
    from qdiff.inputs.files import expand

    seconds, part, paths = parse_duration(time), parse_shard(shard), paths or []
    folder, options, run = flags.out, flags.options(defaults=starting.defaults()), None
    if resume:
        if len(paths) == 1 and not folder and Path(paths[0]).is_dir():
            folder = Path(paths.pop())
        folder = folder or starting.latest_folder()
        run = store.read_run(folder)
        REPORT.check(folder / "report.json", "--resume")
        if (shard and part != run.setup.shard) or (paths and not run.setup.seeds):
            raise UsageError("--resume cannot change a run's shard, or give it seed files")
        options = starting.resumed_options(run, options, vars(flags))
    options = for_run(options.using(reference=True), deep_by_default=True)
    output = Output(flags.outputs, folder)
    inputs = [] if run else expand(paths, output.tell)
    _refuse_to_overwrite(None if run else folder)
    is_long = starting.is_long(options, count, seconds)
    with (
        Comparison.opened(options, output.tell) as comparison,
        executor_for(
            comparison.engine, selection := comparison.selection, scheduler, is_long
        ) as executor,
    ):
        if isinstance(executor, LocalExecutor):
            comparison.engine.pool.fill([route.installation for route in selection.named])
        seeds = starting.read_seeds(comparison.engine, inputs, options)
        fresh = run or starting.new_run(options, selection, seeds, part, count, seconds)
        folder = folder or starting.fresh_folder()
        output = Output(flags.outputs, folder)
        with store.claimed(folder):
            _refuse_to_overwrite(None if run else folder)
            run = store.read_run(folder) if run else fresh
            if resume:
                starting.extend(run, selection, count, seconds)
            output.tell(f"seed {options.seed}; saving in {folder}")
            steps = advance(comparison, executor, run)
            was_stopped = _follow(steps, comparison, run, folder, output)
            return _conclude(run, folder, output, was_stopped)


def _refuse_to_overwrite(folder: Path | None) -> None:
    from qdiff.fuzz.store import is_run

    if folder and (is_run(folder) or (folder / "report.json").exists()):
        raise UsageError(f"{folder} holds another run: add --resume, or choose another --out")


def _follow(
    steps: Iterator[list[str]], comparison: Comparison, run: Campaign, folder: Path, output: Output
) -> bool:
    """Saves before it shows, so nothing reported is lost. Says whether Ctrl-C stopped it."""
    from qdiff.cli.progress import interruptions, progress
    from qdiff.fuzz.store import save_run

    def save() -> None:
        run.note_what_ran(comparison)
        save_run(folder, run)

    save()
    output.show_findings(each for each in run.ledger.findings if each.confirmed)
    saved = clock.monotonic()
    with progress("starting") as update, interruptions() as stop:
        for news in steps:
            if news or clock.monotonic() - saved > _SAVE_SECONDS:
                save()
                saved = clock.monotonic()
            findings = [output.folders.save(run.ledger[name]) for name in news]
            output.show_findings(finding for finding in findings if finding.confirmed)
            update(*run.standing())
            if stop.is_set():
                break
        save()
    return stop.is_set()


def _conclude(run: Campaign, folder: Path, output: Output, was_stopped: bool) -> int:
    from qdiff.report import wording
    from qdiff.report.json_report import json_pieces
    from qdiff.report.terminal import findings_table

    report = output.deliver(run.report("stopped" if was_stopped else None))
    with output.saving():
        REPORT.write(folder / "report.json", "--out", json_pieces(report))
    output.show(*findings_table(report), *wording.scope(report, briefly=True))
    output.show(f"{wording.conclusion(report)}; see {folder}")
    if was_stopped:
        output.tell(f"stopped; to go on: qdiff fuzz --resume --out {shlex.quote(str(folder))}")
        return 130
    if not run.has_compared:
        output.tell("no circuit could be compared on these backends")
    return report.exit_status
