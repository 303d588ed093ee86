"""Keeps the lanes supplied with cases until the count or the time is up."""

from __future__ import annotations

import math
import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field, replace
from random import Random

from qdiff.compare.harness import Harness, Tell
from qdiff.engine.executors import Workplace
from qdiff.fuzz.cases import SOURCES, Source
from qdiff.fuzz.lane import Harvest, Lane, Plan
from qdiff.fuzz.store import Run
from qdiff.fuzz.trial import Brief, try_cases
from qdiff.workers import Route

_GRACE_SECONDS = 5  # for the cases that are under way when the time is up
_TASK_SECONDS = 0.3  # cases travel together until they are about this much work
_SHOTS = 1024
_HANG_OPERATIONS = 16  # a true hang will come up on a small circuit too
_PATIENCE = 0.3  # many quick cases find more than one slow one
# A campaign's length is not known, so its risk of a false alarm is shared out over this many.
_COMPARISONS = 10_000_000


@dataclass
class _Track:
    """A lane while it runs."""

    lane: Lane
    brief: Brief
    share: float
    planned: int
    tasks: deque[Future[list[Harvest]]] = field(default_factory=deque)

    @property
    def busy(self) -> int:
        return sum(not task.done() for task in self.tasks)


def hunt(
    harness: Harness, workplace: Workplace, run: Run, sources: Sequence[Source] = SOURCES
) -> Iterator[list[str]]:
    """Advances `run`, yielding at least each second with the findings that are new or better."""
    tracks = [_track(harness, run, each, sources) for each in harness.installations]
    progress = run.progress
    began = time.monotonic() - progress.seconds
    while True:
        progress.seconds = time.monotonic() - began
        overtime = progress.seconds - (progress.time or math.inf)
        # However short the time, each SDK is tried.
        open_tracks = [track for track in tracks if overtime < 0 or not track.planned]
        _supply(open_tracks, tracks, workplace, run)
        has_begun = all(track.lane.done for track in tracks)
        tasks = [task for track in tracks for task in track.tasks]
        if not tasks or (overtime > _GRACE_SECONDS and has_begun):
            return
        if not any(track.tasks and track.tasks[0].done() for track in tracks):
            wait([task for task in tasks if not task.done()], 1, FIRST_COMPLETED)
        news = [name for track in tracks for name in _gather(track, run, harness.tell)]
        progress.seconds = time.monotonic() - began
        for name in news:
            progress.found_seconds.setdefault(name, round(progress.seconds, 1))
        yield news


def _track(harness: Harness, run: Run, installation: Route, sources: Sequence[Source]) -> _Track:
    shots = harness.options.shots or _SHOTS
    settings = replace(harness.settings, shots=shots, patience=_PATIENCE, comparisons=_COMPARISONS)
    settings = replace(settings, hang_operations=_HANG_OPERATIONS)
    brief = Brief(
        settings,
        [each for each in harness.backends if each.installation == installation],
        [each for each in harness.installations if settings.deep and each.sdk != installation.sdk],
        harness.known_issues,
        sources,
        run.setup.shard,
        harness.contrast_to(installation),
    )
    lane = run.lanes.setdefault(str(installation), Lane())
    # An SDK with more routes has more places for a bug, and gets more of the time.
    routes = harness.pool.catalogue(installation).routes if settings.deep else brief.routes
    return _Track(lane, brief, len(routes) ** 0.8, lane.done)


def _supply(hungry: list[_Track], tracks: list[_Track], workplace: Workplace, run: Run) -> None:
    count = math.inf if run.progress.count is None else run.progress.count
    while sum(track.busy for track in tracks) < workplace.slots:
        ready = [t for t in hungry if t.planned < count and t.lane.can_plan(t.planned)]
        if not ready:
            return
        track = min(ready, key=lambda each: (each.busy, each.lane.seconds / each.share))
        lane = track.lane
        size = max(1, min(50, int(_TASK_SECONDS * lane.done / (lane.seconds or 1))))
        numbers = range(track.planned, int(min(count, track.planned + size)))
        plans = [_plan(track, run, number) for number in numbers if lane.can_plan(number)]
        track.planned += len(plans)
        track.tasks.append(workplace.submit(try_cases, track.brief, plans))


def _plan(track: _Track, run: Run, number: int) -> tuple[Plan, bool]:
    """The user's seed files come first, as they are, and then stay among the parents."""
    rng = Random(f"{track.brief.settings.seed} {run.setup.shard} parent {number}")
    plan, seeds = track.lane.plan(number, rng), run.setup.seeds
    if number < len(seeds):
        return replace(plan, parent=seeds[number]), True
    if seeds and (plan.parent is None or rng.random() < 0.5):
        plan = replace(plan, parent=rng.choice(seeds))
    return plan, False


def _gather(track: _Track, run: Run, tell: Tell) -> Iterator[str]:
    while track.tasks and track.tasks[0].done():
        for harvest in track.tasks.popleft().result():
            if harvest.fault:
                tell(f"a fault in qdiff itself, which is worth reporting, cost {harvest.fault}")
            track.lane.learn(harvest)
            yield from run.ledger.merge(harvest.ledger)
