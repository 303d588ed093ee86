"""A campaign's state is all that it takes to report on the campaign, or to go on with it."""

from __future__ import annotations

from dataclasses import dataclass, field

import msgspec

from qdiff.campaign.lane import Lane
from qdiff.config.options import Defaults
from qdiff.config.validation import checked
from qdiff.results.finding_index import FindingIndex
from qdiff.results.ledger import Ledger, NamedRoute
from qdiff.results.model import Report, Stats, Totals
from qdiff.results.scope import CampaignState, Scope, StepUse
from qdiff.results.status import Excuse
from qdiff.run import Run
from qdiff.run.tested_stages import Reach, tested_stages
from qdiff_adapters.protocol import Stage


@dataclass(frozen=True)
class Setup:
    """A setup is what a run was asked to do. Resuming the run needs the same."""

    options: dict[str, object]
    versions: dict[str, dict[str, str]]
    seeds: list[str]
    shard: tuple[int, int]
    seed_names: list[str] = field(default_factory=list)

    @property
    def settings(self) -> Defaults:
        """Returns the options, checked. A store may set no more than a table `[defaults]` may."""
        keyed = {name.replace("_", "-"): value for name, value in self.options.items()}
        return checked(keyed, Defaults, "the run store is damaged")


@dataclass
class Progress:
    """This records how far a campaign is to go, and how far it has come."""

    count: int | None
    time: float | None
    seconds: float = 0.0
    found_seconds: dict[str, float] = field(default_factory=dict)
    stages: dict[str, list[Stage]] | None = None  # None in a store that is older than this key
    unavailable: dict[str, str] = field(default_factory=dict)
    named_routes: list[NamedRoute] = field(default_factory=list)


class Campaign(msgspec.Struct, rename={"findings": "ledger"}):
    """A campaign is a run of `qdiff fuzz`, as it is stored."""

    setup: Setup
    progress: Progress
    lanes: dict[str, Lane] = msgspec.field(default_factory=dict)
    findings: FindingIndex = msgspec.field(default_factory=FindingIndex)

    def share_done(self) -> tuple[float, str]:
        """Returns the share of the work that is done, and a caption."""
        progress, cases = self.progress, sum(lane.done for lane in self.lanes.values())
        by_count = cases / len(self.lanes) / progress.count if progress.count else 0
        by_time = progress.seconds / progress.time if progress.time else 0
        pace = f"{cases:,} cases, {cases / (progress.seconds or 1):.0f} a second"
        return max(by_count, by_time), f"{pace}, {len(self.findings.counts)} found"

    @property
    def reaches(self) -> set[Reach]:
        agreed = (route for lane in self.lanes.values() for route in lane.coverage)
        failed = ((each.backend, each.stage) for each in self.findings.ranked)
        return {*((route, None) for route in agreed), *failed}

    def note_what_ran(self, run: Run) -> None:
        """Keeps what a report needs to know of the SDKs, so that one can be made without them."""
        selection = run.selection
        self.progress.stages = tested_stages(run.engine.pool, selection, self.reaches)
        self.progress.unavailable = {str(each): why for each, why in selection.unavailable.items()}
        self.progress.named_routes = selection.owed

    @property
    def state(self) -> CampaignState:
        """Returns whether a run that no process holds is finished or stopped.

        That is worked out, since a kill leaves no word.
        """
        progress, done = self.progress, [lane.done for lane in self.lanes.values()]
        has_count = progress.count is not None and min(done, default=0) >= progress.count
        has_time = progress.time is not None and progress.seconds >= progress.time
        return "finished" if has_count or (has_time and all(done)) else "stopped"

    @property
    def steps(self) -> list[StepUse]:
        return [use for lane in self.lanes.values() for use in lane.steps.values()]

    @property
    def cases(self) -> int:
        """This is how many cases the furthest lane has done."""
        return max((lane.done for lane in self.lanes.values()), default=0)

    @property
    def totals(self) -> Totals:
        """These count the checks of all lanes."""
        return sum((lane.totals for lane in self.lanes.values()), Totals())

    def _ledger(self) -> Ledger:
        """Returns a ledger in which only a finding that is confirmed and new is a failure."""
        ledger, lanes = Ledger(), self.lanes.values()
        ledger.totals = self.totals
        for finding in self.findings.ranked:
            if finding.confirmed and not finding.known:
                ledger.fail()
            else:
                excuse = Excuse.KNOWN_ISSUE if finding.known else Excuse.UNCONFIRMED
                ledger.totals.excuse(excuse, finding.count)
        judged = [route for lane in lanes for route in (*lane.coverage, *lane.failures)]
        ledger.expect([] if judged else ["every circuit"], self.progress.named_routes)
        ledger.note_judged(routes=judged)
        ledger.expect(
            f"the step {use.step}" for use in self.steps if use.mistake or not use.changed
        )
        ledger.expect(
            name
            for number, name in enumerate(self.setup.seed_names)
            if all(lane.done <= number or number in lane.unjudged_seed_files for lane in lanes)
        )
        return ledger

    def report(self, state: CampaignState | None = None) -> Report:
        """Returns the report on the campaign so far."""
        lanes = self.lanes.values()
        stats = Stats(
            self.cases,
            sum(lane.executions for lane in lanes),
            round(self.progress.seconds, 3),
            found_seconds=dict(sorted(self.progress.found_seconds.items())),
            statuses={
                name: dict(sorted(lane.statuses.items())) for name, lane in self.lanes.items()
            },
        )
        options = self.setup.settings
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
        return self._ledger().report(
            "fuzz",
            options.seed,
            stats,
            findings=self.findings.ranked,
            versions=self.setup.versions,
            unavailable=self.progress.unavailable,
            scope=scope,
        )
