"""`qdiff releases` holds one release of an SDK to another."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from qdiff._text import counted
from qdiff.audit.on_releases import compare_releases
from qdiff.campaign.scheduler import advance
from qdiff.campaign.setup import new_campaign
from qdiff.campaign.state import Campaign
from qdiff.config.options import Options
from qdiff.executors.choice import Executor, executor_for
from qdiff.executors.parts import is_worth_processes
from qdiff.load.selection import for_run, named_routes
from qdiff.output.output import Output
from qdiff.output.progress import interruptions, progress
from qdiff.regression.many_circuits import ChangeFinder, Workload, conclude
from qdiff.regression.release_pairs import UnsharedFailures, campaign_changes, release_changes
from qdiff.report import wording
from qdiff.report.titles import title
from qdiff.run import Run
from qdiff.workers import Installation

_WORTH_PROCESSES = 30  # seconds of fuzzing


def run(workload: Workload, seconds: float | None, options: Options, output: Output) -> int:
    """Runs the user's circuits on both releases, then the corpus's, and fuzzes for `seconds`."""
    inputs, campaign = workload.inputs(options), None
    with Run.opened(for_run(options, len(inputs), deep_by_default=True), output.tell) as run:
        changes_of, count = partial(release_changes, run), len(inputs)
        finder = ChangeFinder(run, output, UnsharedFailures(), changes_of)
        is_long = (seconds or 0) >= _WORTH_PROCESSES or is_worth_processes(run, inputs)
        with executor_for(run.engine, run.selection, workload.scheduler, is_long) as executor:
            own = [each for each in inputs if each.is_users]
            bundled = [each for each in inputs if not each.is_users]
            finder.compare(executor, own or bundled, workload)
            if own and (bundled or seconds):
                _show_own(finder, len(own))
            if own and bundled:
                finder.compare(executor, bundled, workload)
            if seconds:
                campaign = _fuzz_both(finder, executor, seconds, workload.shard)
                count += campaign.cases
            report = run.report(
                "releases",
                count,
                circuits=finder.circuits,
                changes=finder.changes,
            )
    if campaign and report.scope:
        stats = replace(report.stats, found_seconds=campaign.progress.found_seconds)
        report = replace(report, stats=stats, scope=replace(report.scope, campaign=campaign.state))
    return conclude(output, report)


def run_command(
    command: str, environment: Mapping[str, str], options: Options, output: Output
) -> int:
    """Runs a shell's command under both releases, and compares the calls that it makes."""
    installations = list(
        dict.fromkeys(Installation(each.sdk, each.release) for each in named_routes(options))
    )
    # No reduction may lose a failure that the program really met, though both releases have it.
    with Run.opened(options.using(contrast=False), output.tell) as run:
        report = compare_releases(run, installations, ["sh", "-c", command], environment)
    output.show_changes(report := output.deliver(report))
    output.show(*report.summary, *wording.unjudged(report), f"{title(report)}.")
    return report.exit_status


def _show_own(finder: ChangeFinder, count: int) -> None:
    """Shows what got worse in the user's circuits, which need not wait for the rest of the run."""
    worse = [change for change in finder.changes if change.is_worse]
    finder.output.show_findings(finder.run.findings[name] for e in worse for name in e.findings)
    results = counted(len(worse), "result") if worse else "no result"
    finder.output.tell(f"in your {counted(count, 'circuit')}, {results} got worse; going on")


def _fuzz_both(
    finder: ChangeFinder, executor: Executor, seconds: float, shard: tuple[int, int]
) -> Campaign:
    """Runs a campaign on both releases, and adds what it finds to the changes and the ledger."""
    run = finder.run
    campaign = new_campaign(run.options, run.selection, {}, shard, None, seconds)
    with progress("fuzzing both") as update, interruptions() as stop:
        for _ in advance(run, executor, campaign):
            update(*campaign.share_done())
            if stop.is_set():
                break
    finder.output.tell(f"fuzzed both releases with {counted(campaign.cases, 'circuit')}")
    changes = list(campaign_changes(run.selection, campaign.findings.ranked))
    finder.changes += changes
    run.findings.merge(campaign.findings)
    run.reaches |= campaign.reaches
    run.ledger.totals += campaign.totals
    run.ledger.note_judged(routes=(route for route, _ in campaign.reaches))
    run.ledger.fail(sum(change.is_worse for change in changes))
    return campaign
