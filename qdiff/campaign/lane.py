"""A lane keeps what one installation's cases have taught so far, and plans the next case."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

import msgspec

from qdiff.campaign.choices import Focus
from qdiff.engine.sender import Trace
from qdiff.inputs.files import Input
from qdiff.results.finding_index import FindingIndex
from qdiff.results.model import Change, Totals
from qdiff.results.scope import StepUse
from qdiff.triage.triage import Signature

_SEEDS_KEPT = 200
_LONGEST_LAG = 4096
_COVERAGE_BITS = 512


class Lead(NamedTuple):
    """A lead is a circuit and a focus that are likely to run the statements that are watched."""

    given: Input | None  # None: a circuit is made up as usual
    focus: Focus
    is_mutated: bool = False
    is_new: bool = False  # it has a pass or a gate that the other release lacks


@dataclass(frozen=True)
class CasePlan:
    """This is all that a case takes from those before it."""

    number: int
    parent: str | None  # a circuit that it may start from
    signatures: Sequence[Signature]
    # By finding and by route: about how many failures there have been.
    familiarity: Mapping[str, int]
    as_given: bool = False  # the parent is a seed file, to be run just as it is
    lead: Lead | None = None


@dataclass
class CaseResult:
    """This is what came of one case."""

    findings: FindingIndex = field(default_factory=FindingIndex)
    signatures: list[Signature] = field(default_factory=list)
    failed_routes: list[str] = field(default_factory=list)
    coverage: dict[str, int] = field(default_factory=dict)  # by route, a `coverage_mask`
    seed: str | None = None  # its text, if that is fit to start from
    statuses: dict[str, int] = field(default_factory=dict)
    totals: Totals = field(default_factory=Totals)
    executions: int = 0
    seconds: float = 0.0
    steps: list[StepUse] = field(default_factory=list)
    is_judged: bool = False  # the circuit, and all that it asks for
    fault: str | None = None  # of qdiff's own
    # Of a case with a lead.
    lead: Lead | None = None  # with the circuit that ran, if that is fit to start from
    traces: Sequence[Trace] = ()
    changes: Sequence[Change] = ()  # what the other release fails on, or alone supports


def coverage_mask(features: Iterable[str]) -> int:
    return sum({1 << zlib.crc32(feature.encode()) % _COVERAGE_BITS for feature in features})


def horizon(number: int) -> int:
    """Returns the number below which lie the cases that case `number` learns from.

    Early on there is most to learn, so the lag is short.
    """
    return max(0, number - min(_LONGEST_LAG, 2 + number // 16))


class Lane(msgspec.Struct, rename={"signatures": "leads"}):
    """A lane holds one installation's numbered cases.

    Each lesson carries the number of its case.
    """

    done: int = 0
    seconds: float = 0.0
    executions: int = 0
    statuses: dict[str, int] = msgspec.field(default_factory=dict)
    totals: Totals = msgspec.field(default_factory=Totals)
    unjudged_seed_files: list[int] = msgspec.field(default_factory=list)  # by their cases' numbers
    seeds: list[tuple[int, str]] = msgspec.field(default_factory=list)
    signatures: list[tuple[int, Signature]] = msgspec.field(default_factory=list)
    coverage: dict[str, str] = msgspec.field(default_factory=dict)  # masks in hexadecimal
    failures: dict[str, int] = msgspec.field(default_factory=dict)
    doublings: dict[str, list[int]] = msgspec.field(default_factory=dict)  # of `failures`
    steps: dict[str, StepUse] = msgspec.field(default_factory=dict)

    def can_plan(self, number: int) -> bool:
        return horizon(number) <= self.done

    def plan(self, number: int, rng: Random) -> CasePlan:
        limit = horizon(number)
        end = bisect_left(self.seeds, (limit, ""))
        seeds = self.seeds[max(0, end - _SEEDS_KEPT) : end]
        return CasePlan(
            number,
            rng.choice(seeds)[1] if seeds else None,
            list(dict.fromkeys(signature for case, signature in self.signatures if case < limit)),
            {key: (1 << bisect_left(cases, limit)) - 1 for key, cases in self.doublings.items()},
        )

    def learn(self, result: CaseResult) -> None:
        """Takes in the result of the next case in order."""
        case = self.done
        self.done += 1
        self.seconds += result.seconds
        self.executions += result.executions
        self.totals += result.totals
        for status, count in result.statuses.items():
            self.statuses[status] = self.statuses.get(status, 0) + count
        self.signatures += [(case, signature) for signature in result.signatures]
        for key in [*result.findings.counts, *result.failed_routes]:
            count = self.failures[key] = self.failures.get(key, 0) + 1
            if count.bit_count() == 1:
                self.doublings.setdefault(key, []).append(case)
        for use in result.steps:
            key = f"{use.route} {use.step}"
            self.steps[key] = self.steps[key] + use if key in self.steps else use
        is_novel = False
        for route, mask in result.coverage.items():
            before = int(self.coverage.get(route, "0"), 16)
            is_novel |= bool(mask & ~before)
            self.coverage[route] = f"{before | mask:x}"
        # Where a step was named, the circuits to start from are those that it changed.
        is_useful = any(use.changed for use in result.steps) if result.steps else is_novel
        if is_useful and result.seed:
            self.seeds.append((case, result.seed))
            still_wanted = bisect_left(self.seeds, (horizon(self.done), "")) - _SEEDS_KEPT
            del self.seeds[: max(0, still_wanted)]
