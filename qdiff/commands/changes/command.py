"""`qdiff changes` runs an aimed campaign on a checkout, and reports what its base lacks."""

from __future__ import annotations

from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from qdiff._errors import UsageError
from qdiff._outputs import ANNOTATIONS
from qdiff.campaign import setup
from qdiff.campaign.lane import Lead
from qdiff.campaign.scheduler import advance
from qdiff.campaign.setup import Extent
from qdiff.campaign.state import Campaign
from qdiff.commands.changes.aim import Aim
from qdiff.commands.changes.causes import causes_of
from qdiff.commands.changes.checkout import Sides, copied_sides
from qdiff.commands.changes.difference import Difference, difference_of
from qdiff.commands.changes.environments import Environments, environments_of
from qdiff.commands.changes.near_tests import leads_from_tests, nearest_tests
from qdiff.commands.changes.novelties import leads_to_novelties
from qdiff.commands.changes.presentation import presentation
from qdiff.commands.changes.summary import NO_CODE, summary_of, workflow_commands
from qdiff.commands.changes.survey import survey_of
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.executors.choice import executor_for
from qdiff.load.selection import for_run, named_routes
from qdiff.output.output import Output
from qdiff.output.progress import interruptions, progress
from qdiff.regression.release_pairs import check_routes, on_releases
from qdiff.report import wording
from qdiff.report.titles import title
from qdiff.results.ledger import Ledger
from qdiff.results.model import Change, Report, Stats
from qdiff.results.scope import Scope
from qdiff.run import Run
from qdiff.workers.needs import built_in_converters
from qdiff.workers.user_pass import users_code_in

_SECONDS = 180  # by default
_SHARE_OF_THE_TESTS = 0.15  # of the time, at most


def run(
    checkout: Path, base: str, extent: Extent, options: Options, output: Output, notes: Path | None
) -> int:
    """Compares the checkout with its base. `notes` is a file for GitHub's annotations."""
    extent = extent if extent.cases or extent.seconds else extent._replace(seconds=_SECONDS)
    if notes:
        ANNOTATIONS.check(notes, "--annotations")
    with copied_sides(checkout, base, output.tell) as sides:
        sdk, difference = _sdk_of(sides, options, checkout), difference_of(sides)
        if difference.is_empty:
            report, ran = _report_on_no_code(sides, difference, options), set[int]()
        else:
            pythons = environments_of(
                sides, difference.watched, _modules(options), named_routes(options), output.tell
            )
            options = options.using(folder=str(sides.folder), known=False, reference=True)
            with Engine(options.jobs, output.tell) as engine:
                opened = _run_on(engine, options, sdk, pythons, sides)
                report, ran = _compare(opened, sides, difference, pythons, extent)
    report = output.deliver(report)
    if notes:
        with output.saving():
            ANNOTATIONS.write(notes, "--annotations", workflow_commands(report, difference, ran))
    output.show_changes(report)
    output.show(*report.summary, *wording.unjudged(report))
    output.show(f"{title(report)}. {wording.conclusion(report)}")
    return report.exit_status


def _report_on_no_code(sides: Sides, difference: Difference, options: Options) -> Report:
    summary = [NO_CODE, *summary_of(difference, set(), 0)]
    scope = Scope(False, options.mode, reference=True, known_issues=False, stages={})
    report = Ledger().report(
        "changes", options.seed, Stats(0, 0, 0.0), summary=summary, scope=scope
    )
    return replace(report, presentation=presentation(sides.new, difference, set(), 0, []))


def _modules(options: Options) -> set[str]:
    """Returns the top-level modules of the user's passes and converters, and of built-in ones."""
    routes, converters = named_routes(options), built_in_converters()
    names = [name for route in routes for name in users_code_in(route)]
    chosen = {dict(need.options).get("by", "") for route in routes for need in route.needs}
    names += [name for each in chosen & converters.keys() for name in converters[each].modules]
    return {name.partition(".")[0] for name in names if name}


def _sdk_of(sides: Sides, options: Options, checkout: Path) -> str:
    """Returns the checkout's SDK, or else that of the routes which run the user's own code."""
    if sides.sdk:
        return sides.sdk.name
    if not _modules(options):
        example = "-b qiskit+pass,name=mypkg.MyPass"
        raise UsageError(f"{checkout} is no checkout of an SDK: name its routes, as in {example}")
    check_routes(options, sdk := named_routes(options)[0].sdk)
    return sdk


def _run_on(engine: Engine, options: Options, sdk: str, pythons: Environments, sides: Sides) -> Run:
    """Returns a run on both sides, or on the new one alone if the base lacks a named pass."""

    def run_on(*releases: str) -> Run:
        run = Run(engine, for_run(on_releases(options, sdk, releases), deep_by_default=True))
        run.selection.start()
        return run

    alone, both = run_on(pythons.new), pythons.base and run_on(pythons.base, pythons.new)
    try:
        _ = alone.selection.routes
    except UsageError as error:
        raise UsageError(str(error).replace(f"@{pythons.new}", "")) from None
    try:
        if both and both.selection.routes:
            return both
    except UsageError as error:
        if sides.sdk:
            raise UsageError(str(error).replace(f"{sdk}@{pythons.base}", "the base")) from None
    engine.tell("the base cannot run these routes, so every failure counts as new")
    return alone


def _compare(
    run: Run, sides: Sides, difference: Difference, pythons: Environments, extent: Extent
) -> tuple[Report, set[int]]:
    """Returns the report, and the numbers of the watched statements that ran."""
    new = run.selection.installations[-1]
    catalogue, survey = run.engine.pool.catalogue(new), list[Lead]()
    if run.options.deep:
        survey = [
            *leads_to_novelties(sides, difference, catalogue),
            *survey_of(difference, catalogue),
        ]
    aim, from_tests = Aim(difference.watched, survey), None
    if tests := nearest_tests(sides, difference):
        limit = (extent.seconds or _SECONDS) * _SHARE_OF_THE_TESTS
        from_tests = run.engine.threads.submit(leads_from_tests, tests, new.sdk, pythons.new, limit)
    campaign = _campaign(run, aim, extent, from_tests)
    base = pythons.base if run.selection.contrast_to(new) else None
    findings = causes_of(campaign.findings.ranked, run.engine.pool, base, difference.watched)
    campaign.note_what_ran(run)
    whole, changes, ledger = campaign.report(), _distinct(aim.changes), Ledger()
    ledger.totals = campaign.totals
    ledger.fail(sum(each.confirmed for each in findings) + sum(each.is_worse for each in changes))
    ledger.expect(each.replace(f"@{new.release}", "") for each in whole.unjudged)
    ledger.expect([] if campaign.state == "finished" else ["what the rest of the time was for"])
    assert whole.scope and whole.scope.stages
    stages = {
        str(each._replace(release=None)): whole.scope.stages[str(each)]
        for each in run.selection.installations
        if each.release == new.release
    }
    return ledger.report(
        "changes",
        run.options.seed,
        replace(whole.stats, statuses={}),
        findings=findings,
        changes=changes,
        versions={new.sdk: catalogue.packages},
        summary=list(summary_of(difference, aim.ran, aim.cases_on_target)),
        presentation=presentation(sides.new, difference, aim.ran, aim.cases_on_target, findings),
        scope=replace(whole.scope, stages=stages, steps=[]),
    ), aim.ran


def _campaign(
    run: Run, aim: Aim, extent: Extent, from_tests: Future[list[Lead]] | None
) -> Campaign:
    campaign = setup.new_campaign(
        run.options, run.selection, {}, (1, 1), extent.cases, extent.seconds
    )
    is_long = setup.is_long(run.options, extent.cases, extent.seconds)
    with (
        executor_for(run.engine, run.selection, None, is_long) as executor,
        progress("trying the change") as update,
        interruptions() as stop,
    ):
        for _ in advance(run, executor, campaign, guide=aim):
            if from_tests and from_tests.done():
                aim.add_survey(from_tests.result())
                from_tests = None
            update(campaign.share_done()[0], f"{campaign.cases:,} cases")
            if stop.is_set():
                break
    return campaign


def _distinct(changes: list[Change]) -> list[Change]:
    """Returns the first change of each kind on each route."""
    return list({(each.kind, each.backend): each for each in reversed(changes)}.values())
