"""The run store: one SQLite file in a run's folder. docs/reports.md gives its format."""

from __future__ import annotations

import contextlib
import fcntl
import json
import os
import sqlite3
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from qdiff._errors import UsageError
from qdiff.compare.comparison import Comparison
from qdiff.compare.tested_stages import Reach, tested_stages
from qdiff.config.checking import checked
from qdiff.config.options import Defaults
from qdiff.fuzz.lane import Lane
from qdiff.results.ledger import Ledger
from qdiff.results.model import Report, Stats
from qdiff.results.scope import CampaignState, Scope, StepUse
from qdiff_adapters.protocol import Stage

FORMAT = 1
FILE_NAME = "run.sqlite"


@dataclass(frozen=True)
class Setup:
    """What a run was asked to do. Going on with it needs the same."""

    options: dict[str, object]
    versions: dict[str, dict[str, str]]
    seeds: list[str]
    shard: tuple[int, int]

    @property
    def settings(self) -> Defaults:
        """The options, checked. A store may set no more than a table `[defaults]` may."""
        keyed = {name.replace("_", "-"): value for name, value in self.options.items()}
        return checked(keyed, Defaults, "the run store is damaged")


@dataclass
class Progress:
    count: int | None
    time: float | None
    seconds: float = 0.0
    found_seconds: dict[str, float] = field(default_factory=dict)
    stages: dict[str, list[Stage]] | None = None  # None in a store that is older than this key
    unavailable: dict[str, str] = field(default_factory=dict)


@dataclass
class Campaign:
    """A run of `qdiff fuzz`, as it is stored."""

    setup: Setup
    progress: Progress
    lanes: dict[str, Lane] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)

    def standing(self) -> tuple[float, str]:
        """How much is done, and a caption."""
        progress, cases = self.progress, sum(lane.done for lane in self.lanes.values())
        by_count = cases / len(self.lanes) / progress.count if progress.count else 0
        by_time = progress.seconds / progress.time if progress.time else 0
        pace = f"{cases:,} cases, {cases / (progress.seconds or 1):.0f} a second"
        return max(by_count, by_time), f"{pace}, {len(self.ledger.counts)} found"

    @property
    def reaches(self) -> set[Reach]:
        agreed = (route for lane in self.lanes.values() for route in lane.coverage)
        failed = ((each.backend, each.stage) for each in self.ledger.findings)
        return {*((route, None) for route in agreed), *failed}

    def note_what_ran(self, comparison: Comparison) -> None:
        """So that a report can be made without the SDKs."""
        selection = comparison.selection
        self.progress.stages = tested_stages(comparison.engine.pool, selection, self.reaches)
        self.progress.unavailable = {str(each): why for each, why in selection.unavailable.items()}

    @property
    def state(self) -> CampaignState:
        """Of a run that no process holds. It is worked out, since a kill leaves no word."""
        progress, done = self.progress, [lane.done for lane in self.lanes.values()]
        has_count = progress.count is not None and min(done, default=0) >= progress.count
        has_time = progress.time is not None and progress.seconds >= progress.time
        return "finished" if has_count or (has_time and all(done)) else "stopped"

    @property
    def steps(self) -> list[StepUse]:
        return [use for lane in self.lanes.values() for use in lane.steps.values()]

    @property
    def has_untested_step(self) -> bool:
        return any(use.mistake or not use.changed for use in self.steps)

    @property
    def has_compared(self) -> bool:
        return bool(self.ledger.counts) or any("agree" in e.statuses for e in self.lanes.values())

    def report(self, state: CampaignState | None = None) -> Report:
        findings, lanes = self.ledger.findings, self.lanes.values()
        stats = Stats(
            max((lane.done for lane in lanes), default=0),
            sum(lane.executions for lane in lanes),
            round(self.progress.seconds, 3),
            found_seconds=dict(sorted(self.progress.found_seconds.items())),
            statuses={
                name: dict(sorted(lane.statuses.items())) for name, lane in self.lanes.items()
            },
        )
        has_news = any(finding.confirmed and not finding.known for finding in findings)
        options = self.setup.settings
        seed = options.seed
        status = 1 if has_news else 2 if self.has_untested_step or not self.has_compared else 0
        scope = Scope(
            bool(options.deep),
            options.mode,
            reference=True,
            known_issues=options.known,
            stages=self.progress.stages,
            campaign=state or self.state,
            shard=self.setup.shard,
            steps=self.steps,
        )
        versions, unavailable = self.setup.versions, self.progress.unavailable
        return Report("fuzz", seed, status, [], findings, stats, versions, unavailable, scope=scope)


def is_run(folder: Path) -> bool:
    return (folder / FILE_NAME).exists()


def read_run(folder: Path) -> Campaign:
    """Also while the run goes on."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise UsageError(f"{folder}: there is no run here")
    with _opened(path) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise UsageError(f"{path}: its format is {version}, which needs a newer qdiff")
        rows = database.execute("SELECT name, json FROM parts").fetchall()
    try:
        return msgspec.convert({name: json.loads(text) for name, text in rows}, Campaign)
    except (ValueError, TypeError, msgspec.ValidationError) as error:
        raise UsageError(f"{path}: the run store is damaged: {error}") from None


def save_run(folder: Path, run: Campaign) -> None:
    """In one transaction, so that a kill or a full disk leaves the save before."""
    path = folder / FILE_NAME
    is_first = not path.exists()
    parts = {"progress": run.progress, "lanes": run.lanes, "ledger": run.ledger}
    rows = [
        (name, json.dumps(msgspec.to_builtins(part)))
        for name, part in [*parts.items(), *[("setup", run.setup)] * is_first]
    ]
    target = path.with_name(f".{FILE_NAME}.{uuid.uuid4().hex}.tmp") if is_first else path
    with _opened(target) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS parts (name TEXT PRIMARY KEY, json TEXT)")
        database.executemany("REPLACE INTO parts VALUES (?, ?)", rows)
        database.execute(f"PRAGMA user_version = {FORMAT}")
    target.replace(path)


def report_of(folder: Path) -> Report:
    """Of the run there, as it stands."""
    is_claimed = _is_claimed(folder)  # first, since the run may end while it is read
    run = read_run(folder)
    return run.report("running" if is_claimed else None)


def _is_claimed(folder: Path) -> bool:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    finally:
        os.close(descriptor)
    return False


@contextlib.contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other runs out of the folder, until this process ends at the latest."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError(f"{folder}: another run is using this folder") from None
        yield
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=30)) as database:
            yield database
    except sqlite3.Error as error:
        raise UsageError(f"{path}: cannot use the run store: {error}") from None
