"""A scope is what a run covered, and so what its pass is worth.

`wording.scope` puts it into words.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, get_args

from qdiff_adapters.protocol import Stage

STAGES: tuple[Stage, ...] = get_args(Stage)

CampaignState = Literal["running", "stopped", "finished"]


def stages_to_name(met: Collection[str]) -> list[Stage]:
    """Returns the stages that a report speaks of, given those that the run met.

    Converters run only where they are named, so their stage is never said to be left out.
    """
    return [stage for stage in STAGES if stage != "convert" or stage in met]


@dataclass(frozen=True)
class BaselineUse:
    """This says how a run of `regress` stood to its baseline."""

    path: str
    lacking: int = 0  # results of this run that it said nothing of
    # For each release that it lacked, the one whose results stood in.
    stand_ins: dict[str, str] = field(default_factory=dict)
    written: bool = False
    newly_accepted: int = 0  # failures, by that writing


@dataclass(frozen=True)
class StepUse:
    """This says how much a campaign gave one named step to do."""

    route: str
    step: str
    tried: int = 0
    changed: int = 0
    mistake: str = ""  # why the user's pass could not be run, if that ever came up
    has_failed: bool = False  # the route, on some circuit, at this step
    refused: int = 0  # circuits, which are not among those tried

    def __add__(self, other: StepUse) -> StepUse:
        counts = self.tried + other.tried, self.changed + other.changed
        troubles = self.mistake or other.mistake, self.has_failed or other.has_failed
        return StepUse(self.route, self.step, *counts, *troubles, self.refused + other.refused)


@dataclass(frozen=True)
class Selected:
    """This says how much a covering selection ran. A cell is one circuit on one route."""

    cells: int
    left_out: int


@dataclass(frozen=True)
class Scope:
    """This says what was and was not run."""

    deep: bool
    mode: str
    reference: bool
    known_issues: bool  # whether they were consulted
    # For each SDK, the stages that a judged result went through. None: that was not recorded.
    stages: dict[str, list[Stage]] | None = None
    baseline: BaselineUse | None = None
    campaign: CampaignState | None = None
    shard: tuple[int, int] = (1, 1)
    dry_run: bool = False
    steps: list[StepUse] = field(default_factory=list)
    selected: Selected | None = None  # None: nothing was left out
