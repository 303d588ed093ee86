"""This module keeps the lanes supplied with cases until the count or the time is up."""

from __future__ import annotations

import itertools
import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Protocol

from qdiff.campaign.case_runner import LaneSetup, run_cases
from qdiff.campaign.cases import TECHNIQUES, Technique
from qdiff.campaign.lane import CasePlan, CaseResult, Lane, Lead, horizon
from qdiff.campaign.pass_circuits import watched_steps
from qdiff.campaign.state import Campaign
from qdiff.engine import Tell
from qdiff.executors.choice import Executor
from qdiff.run import Run
from qdiff.workers import Installation

_GRACE_SECONDS = 5  # for the cases that are under way when the time is up
_LARGEST_TASK = 200  # cases
_FAULTS_TOLD = 5  # the rest are only counted
_SHOTS = 1024
_HANG_OPERATIONS = 16  # a true hang will come up on a small circuit too
_PATIENCE = 0.3  # many quick cases find more than one slow one
# A campaign's length is not known, so its risk of a false alarm is shared out over this many.
_COMPARISONS = 10_000_000


class Guide(Protocol):
    """A guide gives each case a lead, by what the earlier ones ran."""

    def next_lead(self, rng: Random) -> Lead: ...

    def learn(self, result: CaseResult) -> None: ...


@dataclass
class _RunningLane:
    """This is a lane while it runs."""

    lane: Lane
    setup: LaneSetup
    share: float
    planned: int
    guide: Guide | None
    tasks: deque[Future[list[CaseResult]]] = field(default_factory=deque)
    faults: Iterator[int] = field(default_factory=itertools.count)  # of qdiff's own

    @property
    def busy(self) -> int:
        return sum(not task.done() for task in self.tasks)


def advance(
    run: Run,
    executor: Executor,
    campaign: Campaign,
    techniques: Sequence[Technique] = TECHNIQUES,
    guide: Guide | None = None,
) -> Iterator[list[str]]:
    """Runs the campaign on. It yields at least each second, with the new or better findings.

    With a guide, only the last release has lanes.
    """
    last = run.selection.installations[-1].release
    installations = [e for e in run.selection.installations if not guide or e.release == last]
    lanes = [_start(run, campaign, each, techniques, guide) for each in installations]
    progress = campaign.progress
    began = time.monotonic() - progress.seconds
    while True:
        progress.seconds = time.monotonic() - began
        overtime = progress.seconds - (progress.time or math.inf)
        # However short the time, each SDK is tried.
        open_lanes = [running for running in lanes if overtime < 0 or not running.planned]
        _supply(open_lanes, lanes, executor, campaign)
        has_begun = all(running.lane.done for running in lanes)
        tasks = [task for running in lanes for task in running.tasks]
        if not tasks or (overtime > _GRACE_SECONDS and has_begun):
            return
        if not any(running.tasks and running.tasks[0].done() for running in lanes):
            wait([task for task in tasks if not task.done()], 1, FIRST_COMPLETED)
        news = [name for running in lanes for name in _gather(running, campaign, run.engine.tell)]
        progress.seconds = time.monotonic() - began
        for name in news:
            progress.found_seconds.setdefault(name, round(progress.seconds, 1))
        yield news


def _start(
    run: Run,
    campaign: Campaign,
    installation: Installation,
    techniques: Sequence[Technique],
    guide: Guide | None,
) -> _RunningLane:
    selection, options = run.selection, run.options
    catalogue, named = (
        run.engine.pool.catalogue(installation),
        selection.named_on(installation),
    )
    setup = LaneSetup(
        options.using(
            shots=options.shots or _SHOTS,
            patience=_PATIENCE,
            comparisons=_COMPARISONS,
            hang_operations=_HANG_OPERATIONS,
            watches_steps=any(watched_steps(route, catalogue) for route in named),
        ),
        named,
        [
            each
            for each in selection.installations
            if options.deep and each.sdk != installation.sdk and not each.needs
        ],
        run.known_issues,
        techniques,
        campaign.setup.shard,
        selection.contrast_to(installation),
    )
    lane = campaign.lanes.setdefault(str(installation), Lane())
    # An SDK with more routes has more places for a bug, and gets more of the time.
    routes = catalogue.routes if options.deep and not catalogue.is_for_a_step else setup.routes
    return _RunningLane(lane, setup, len(routes) ** 0.8, lane.done, guide)


def _supply(
    open_lanes: list[_RunningLane],
    lanes: list[_RunningLane],
    executor: Executor,
    campaign: Campaign,
) -> None:
    count = math.inf if campaign.progress.count is None else campaign.progress.count
    while sum(running.busy for running in lanes) < executor.slots:
        ready = [t for t in open_lanes if t.planned < count and t.lane.can_plan(t.planned)]
        if not ready:
            return
        running = min(ready, key=lambda each: (each.busy, each.lane.seconds / each.share))
        lane = running.lane
        # Those that may be planned ahead are shared out, or some slots would get none.
        share = (lane.done - horizon(lane.done)) * len(lanes) // executor.slots
        worth = int(executor.task_seconds * lane.done / (lane.seconds or 1))
        size = max(1, min(_LARGEST_TASK, share, worth))
        numbers = range(running.planned, int(min(count, running.planned + size)))
        plans = [_plan(running, campaign, number) for number in numbers if lane.can_plan(number)]
        running.planned += len(plans)
        running.tasks.append(executor.submit(partial(run_cases, running.setup, plans)))


def _plan(running: _RunningLane, campaign: Campaign, number: int) -> CasePlan:
    """Returns a case's plan.

    The user's seed files come first, as they are, and then stay among the parents.
    """
    rng = Random(f"{running.setup.options.seed} {campaign.setup.shard} parent {number}")
    plan, seeds = running.lane.plan(number, rng), campaign.setup.seeds
    if running.guide:
        return replace(plan, lead=running.guide.next_lead(rng))
    if number < len(seeds):
        return replace(plan, parent=seeds[number], as_given=True)
    if seeds and (plan.parent is None or rng.random() < 0.5):
        plan = replace(plan, parent=rng.choice(seeds))
    return plan


def _gather(running: _RunningLane, campaign: Campaign, tell: Tell) -> Iterator[str]:
    while running.tasks and running.tasks[0].done():
        for result in running.tasks.popleft().result():
            if result.fault and next(running.faults) < _FAULTS_TOLD:
                tell(f"a fault in qdiff itself, which is worth reporting, cost {result.fault}")
            is_seed_file = running.lane.done < len(campaign.setup.seeds)
            if is_seed_file and not result.is_judged:
                running.lane.unjudged_seed_files.append(running.lane.done)
            running.lane.learn(result)
            if running.guide:
                running.guide.learn(result)
            yield from campaign.findings.merge(result.findings)
