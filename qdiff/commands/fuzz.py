"""`qdiff fuzz` runs a campaign, and keeps it in a folder as it goes."""

from __future__ import annotations

import contextlib
import shlex
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from qdiff._errors import UsageError
from qdiff._outputs import REPORT, refuse_link
from qdiff.campaign import setup, store
from qdiff.campaign.scheduler import advance
from qdiff.campaign.setup import Extent
from qdiff.campaign.state import Campaign
from qdiff.config.options import Options
from qdiff.executors.choice import Executor, LocalExecutor, executor_for
from qdiff.inputs.files import expand
from qdiff.load.selection import for_run
from qdiff.output.output import Output
from qdiff.output.progress import interruptions, progress
from qdiff.output.streams import tell
from qdiff.report import wording
from qdiff.report.json_report import json_pieces
from qdiff.report.terminal import findings_table
from qdiff.results.finding import Finding
from qdiff.run import Run

NewOutput = Callable[[Path | None], Output]  # given the campaign's folder

_SAVE_SECONDS = 3


def start(
    seed_files: Sequence[str],
    extent: Extent,
    options: Options,
    new_output: NewOutput,
    folder: Path | None,
    scheduler: str | None,
) -> int:
    """Runs a new campaign."""
    options = for_run(options.using(reference=True), deep_by_default=True)
    new_output(folder)  # which refuses what cannot be written, before any SDK is loaded
    inputs = expand(seed_files, tell)
    _refuse_to_overwrite(folder)
    with _opened(options, extent, scheduler) as (run, executor):
        seeds, shard = setup.read_seeds(run.engine, inputs, options), extent.shard or (1, 1)
        campaign = setup.new_campaign(
            options, run.selection, seeds, shard, extent.cases, extent.seconds
        )
        folder = folder or setup.fresh_folder()
        output = new_output(folder)
        with store.claimed(folder):
            _refuse_to_overwrite(folder)
            return _follow(run, executor, campaign, folder, output)


def resume(
    seed_files: Sequence[str],
    extent: Extent,
    options: Options,
    new_output: NewOutput,
    folder: Path | None,
    scheduler: str | None,
    given: Mapping[str, Any],
) -> int:
    """Goes on with a stored campaign. `given` holds the flags that were typed now."""
    folder = folder or setup.latest_folder()
    stored = store.read_run(folder)
    refuse_link(folder / "report.json")
    REPORT.check(folder / "report.json", "--resume")
    if extent.shard not in (None, stored.setup.shard) or (seed_files and not stored.setup.seeds):
        raise UsageError("--resume cannot change a run's shard, or give it seed files")
    options = setup.resumed_options(stored, options, given)
    options = for_run(options.using(reference=True), deep_by_default=True)
    output = new_output(folder)
    with _opened(options, extent, scheduler) as (run, executor), store.claimed(folder):
        campaign = store.read_run(folder)  # again, now that no other run can change it
        setup.extend(campaign, run.selection, extent.cases, extent.seconds)
        return _follow(run, executor, campaign, folder, output)


@contextlib.contextmanager
def _opened(
    options: Options, extent: Extent, scheduler: str | None
) -> Iterator[tuple[Run, Executor]]:
    is_long = setup.is_long(options, extent.cases, extent.seconds)
    with (
        Run.opened(options, tell) as run,
        executor_for(run.engine, run.selection, scheduler, is_long) as executor,
    ):
        if isinstance(executor, LocalExecutor):
            run.engine.pool.fill([route.installation for route in run.selection.named])
        yield run, executor


def _refuse_to_overwrite(folder: Path | None) -> None:
    if folder:
        refuse_link(folder / "report.json")
    if folder and (store.is_run(folder) or (folder / "report.json").exists()):
        raise UsageError(f"{folder} holds another run: add --resume, or choose another --out")


def _follow(run: Run, executor: Executor, campaign: Campaign, folder: Path, output: Output) -> int:
    """Runs the campaign on. It saves before it shows, so that nothing reported is lost."""

    def save() -> None:
        campaign.note_what_ran(run)
        store.save_run(folder, campaign)

    tell(f"seed {run.options.seed}; saving in {folder}")
    save()
    output.show_findings(filter(_is_news, campaign.findings.ranked))
    saved = time.monotonic()
    with progress("starting") as update, interruptions() as stop:
        for news in advance(run, executor, campaign):
            if news or time.monotonic() - saved > _SAVE_SECONDS:
                save()
                saved = time.monotonic()
            findings = [output.folders.save(campaign.findings[name]) for name in news]
            output.show_findings(filter(_is_news, findings))
            update(*campaign.share_done())
            if stop.is_set():
                break
        save()
    return _conclude(campaign, folder, output, stop.is_set())


def _is_news(finding: Finding) -> bool:
    return finding.confirmed and not finding.known


def _conclude(campaign: Campaign, folder: Path, output: Output, was_stopped: bool) -> int:
    report = output.deliver(campaign.report("stopped" if was_stopped else None))
    with output.saving():
        REPORT.write(folder / "report.json", "--out", json_pieces(report))
    output.show(*findings_table(report))
    output.show_known(report)
    output.show(*wording.scope(report, briefly=True))
    output.show(f"{wording.conclusion(report)}; see {folder}")
    if was_stopped:
        tell(f"stopped; to go on: qdiff fuzz --resume --out {shlex.quote(str(folder))}")
        return 130
    return report.exit_status
