"""An index holds the findings of a run, and how often each was met."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from qdiff.results.finding import Finding, rank

_LISTED_ROUTES = 100


@dataclass
class FindingIndex:
    """An index holds findings. It may count one that only another describes, until they merge."""

    described: dict[str, Finding] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    routes: dict[str, list[str]] = field(default_factory=dict)

    def describe(self, finding: Finding) -> bool:
        """Keeps the smallest confirmed form of each. Says whether this one was kept."""
        old = self.described.get(finding.id)
        is_better = old is None or (
            finding.confirmed and (not old.confirmed or finding.size < old.size)
        )
        if is_better:
            self.described[finding.id] = finding
        return is_better

    def count(self, name: str, routes: Iterable[str], times: int = 1) -> None:
        self.counts[name] = self.counts.get(name, 0) + times
        self.routes[name] = list(dict.fromkeys([*self.routes.get(name, ()), *routes]))[
            :_LISTED_ROUTES
        ]

    def merge(self, other: FindingIndex) -> list[str]:
        """Takes in the other, and returns the ids that are new here or now better described."""
        for name, times in other.counts.items():
            self.count(name, other.routes[name], times)
        return [name for name, finding in other.described.items() if self.describe(finding)]

    def __getitem__(self, name: str) -> Finding:
        routes = tuple(self.routes.get(name, ()))
        return replace(self.described[name], count=self.counts.get(name, 0), routes=routes)

    @property
    def known(self) -> set[str]:
        """These are the ids of the findings that are known issues."""
        return {name for name, finding in list(self.described.items()) if finding.known}

    @property
    def ranked(self) -> list[Finding]:
        """These are the findings that were met, the most important first."""
        findings = [self[name] for name in list(self.described) if name in self.counts]
        return sorted(findings, key=rank)
