"""This module checks a circuit's assertions from the inputs of a suite's tests."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from qdiff.assertions.reader import has_assertions, read_assertions
from qdiff.assertions.sites import Start
from qdiff.config.options import Options
from qdiff.inputs.listing import Listing
from qdiff.run import Run
from qdiff.suites.assertion_checker import Checker, Outcome, summed
from qdiff.suites.suite import Suite
from qdiff.workers import Route


class SuiteAssertions:
    """These are a circuit's assertions, at each set of values that a suite gives its `input`s.

    Making them raises InvalidFile if one has a mistake.
    """

    def __init__(self, listing: Listing, suite: Suite, options: Options) -> None:
        self._versions: list[tuple[Checker, str]] = []
        for own, part in suite.by_params(listing):
            states = dict.fromkeys(test.state for test in part.tests)
            starts = [Start(state, suite.inputs) for state in states]
            values = ", ".join(f"{name}={value}" for name, value in part.tests[0].params)
            checker = Checker(read_assertions(own), starts, options, are_all_asked=True)
            self._versions.append((checker, values))
        self.asserting = self._versions[0][0].asserting

    @classmethod
    def of(cls, listing: Listing, suite: Suite, options: Options) -> SuiteAssertions | None:
        """Returns the circuit's assertions, or None if it has none."""
        return cls(listing, suite, options) if has_assertions(listing) else None

    @property
    def runs(self) -> int:
        return sum(checker.runs for checker, _ in self._versions)

    @property
    def are_within_reach(self) -> bool:
        return all(checker.is_within_reach for checker, _ in self._versions)

    def on_reference(self) -> list[Outcome]:
        return list(self._merged([list(each.on_reference()) for each, _ in self._versions]))

    def on_routes(self, run: Run, routes: Sequence[Route], method: str) -> list[Outcome]:
        found = [each.on_routes(run, routes, method) for each, _ in self._versions]
        return list(self._merged(found))

    def _merged(self, by_version: Sequence[Sequence[Outcome]]) -> Iterator[Outcome]:
        """Yields each claim's worst outcome on each backend, over all the versions."""
        grouped: dict[tuple[str, int], list[Outcome]] = {}
        for (checker, values), outcomes in zip(self._versions, by_version, strict=True):
            for each in outcomes:
                number, result = checker.asserting.claims.index(each.claim), each.result
                if values and result.has_failed:
                    result = replace(result, message=f"at {values}: {result.message}")
                claim = self.asserting.claims[number]
                own = each._replace(claim=claim, result=result, version=checker.asserting)
                grouped.setdefault((result.backend, number), []).append(own)
        for (backend, number), outcomes in grouped.items():
            yield summed(self.asserting.claims[number], backend, outcomes)
