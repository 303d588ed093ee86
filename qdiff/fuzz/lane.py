"""What one installation's cases have taught so far, and the plan for the next."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from qdiff.results.ledger import Ledger
from qdiff.triage.investigator import Lead

_SEEDS_KEPT = 200
_LONGEST_LAG = 512
_COVERAGE_BITS = 512


@dataclass(frozen=True)
class Plan:
    number: int
    parent: str | None  # a circuit that it may start from
    leads: Sequence[Lead]
    # By finding and by route: about how many failures there have been.
    familiarity: Mapping[str, int]


@dataclass
class Harvest:
    """What came of one case."""

    ledger: Ledger = field(default_factory=Ledger)
    leads: list[Lead] = field(default_factory=list)
    failed_routes: list[str] = field(default_factory=list)
    coverage: dict[str, int] = field(default_factory=dict)  # by route, a `coverage_mask`
    seed: str | None = None  # its text, if that is fit to start from
    statuses: dict[str, int] = field(default_factory=dict)
    executions: int = 0
    seconds: float = 0.0
    fault: str | None = None  # of qdiff's own


def coverage_mask(features: Iterable[str]) -> int:
    return sum({1 << zlib.crc32(feature.encode()) % _COVERAGE_BITS for feature in features})


def horizon(number: int) -> int:
    """A case learns from those below this. Early on there is most to learn, so the lag is short."""
    return max(0, number - min(_LONGEST_LAG, 2 + number // 16))


@dataclass
class Lane:
    """Each lesson carries the number of the case that taught it."""

    done: int = 0
    seconds: float = 0.0
    executions: int = 0
    statuses: dict[str, int] = field(default_factory=dict)
    seeds: list[tuple[int, str]] = field(default_factory=list)
    leads: list[tuple[int, Lead]] = field(default_factory=list)
    coverage: dict[str, str] = field(default_factory=dict)  # masks in hexadecimal
    failures: dict[str, int] = field(default_factory=dict)
    doublings: dict[str, list[int]] = field(default_factory=dict)  # of `failures`

    def can_plan(self, number: int) -> bool:
        return horizon(number) <= self.done

    def plan(self, number: int, rng: Random) -> Plan:
        limit = horizon(number)
        end = bisect_left(self.seeds, (limit, ""))
        seeds = self.seeds[max(0, end - _SEEDS_KEPT) : end]
        return Plan(
            number,
            rng.choice(seeds)[1] if seeds else None,
            list(dict.fromkeys(lead for case, lead in self.leads if case < limit)),
            {key: (1 << bisect_left(cases, limit)) - 1 for key, cases in self.doublings.items()},
        )

    def learn(self, harvest: Harvest) -> None:
        """From the next case in order."""
        case = self.done
        self.done += 1
        self.seconds += harvest.seconds
        self.executions += harvest.executions
        for status, count in harvest.statuses.items():
            self.statuses[status] = self.statuses.get(status, 0) + count
        self.leads += [(case, lead) for lead in harvest.leads]
        for key in [*harvest.ledger.counts, *harvest.failed_routes]:
            count = self.failures[key] = self.failures.get(key, 0) + 1
            if count.bit_count() == 1:
                self.doublings.setdefault(key, []).append(case)
        is_novel = False
        for route, mask in harvest.coverage.items():
            before = int(self.coverage.get(route, "0"), 16)
            is_novel |= bool(mask & ~before)
            self.coverage[route] = f"{before | mask:x}"
        if is_novel and harvest.seed:
            self.seeds.append((case, harvest.seed))
            still_wanted = bisect_left(self.seeds, (horizon(self.done), "")) - _SEEDS_KEPT
            del self.seeds[: max(0, still_wanted)]
