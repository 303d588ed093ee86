"""A retry asks whether a failure comes again on another case or another route."""

from __future__ import annotations

from dataclasses import dataclass, replace

from qdiff.checks import Case, Oracle, Verdict
from qdiff.config.options import Options
from qdiff.engine import INVALID_CASE, Engine
from qdiff.oracles.exact import EXACT
from qdiff.plan import examine
from qdiff.results.changes import kind_of_change
from qdiff.results.status import Failed
from qdiff.workers import Installation, Route

_HANG_SECONDS = 3.0  # once a hang is established, each further try need not wait as long
_REPETITIONS = 8  # fewer runs of a call may agree by chance, and mislead a reduction


@dataclass(frozen=True)
class Retry:
    """A retry says whether another case, or another route, still fails in one way.

    Blame and reduction see a failure only through this, so they work for every oracle.
    """

    engine: Engine
    options: Options
    oracle: Oracle
    symptom: tuple[str, ...]
    # Another release, which must not fail too: else a regression could reduce to an old bug.
    contrast: Installation | None = None

    @classmethod
    def of(
        cls,
        engine: Engine,
        options: Options,
        failure: Verdict,
        contrast: Installation | None = None,
    ) -> tuple[Retry, Verdict]:
        """Returns the retry, and the failure with the case that its oracle is to be asked about."""
        options = options.using(second_chance=not failure.died)  # it has had one
        options = options.using(repetitions=_REPETITIONS)
        if failure.ending is Failed.HUNG:
            options = options.using(timeout=min(_HANG_SECONDS, options.timeout))
        retry = cls(engine, options, EXACT, failure.symptom, contrast)
        # If the plainest question shows it on what ran, one cause gets one finding, whoever met it.
        asked, route = failure.asked or EXACT, failure.route
        ran = failure.case if asked.places_faults else failure.ran
        if not failure.detail.evidence and retry.again(ran, route):
            return retry, replace(failure, case=ran)
        for oracle in asked.simpler(engine.task(failure.case, route, options)):
            simpler = replace(retry, oracle=oracle).examine(failure.case, route)
            if simpler and simpler.has_failed:
                return replace(retry, oracle=oracle, symptom=simpler.symptom), simpler
        return replace(retry, oracle=asked), failure

    def verdict(self, case: Case, route: Route, oracle: Oracle | None) -> Verdict:
        """Returns any oracle's verdict on the case, under this retry's options."""
        return self.engine.run(examine(self.engine.task(case, route, self.options), oracle))

    def examine(self, case: Case, route: Route) -> Verdict | None:
        """Returns its oracle's verdict, or None if the case is invalid or fails on both."""
        try:
            verdict = self.verdict(case, route, self.oracle)
            if verdict.has_failed and self.contrast:
                twin = self.engine.on_release(route, self.contrast.release)
                before = self.verdict(case, twin, self.oracle)
                if kind_of_change(before.status, verdict.status) != "regression":
                    return None
            return verdict
        except INVALID_CASE:
            return None

    def again(self, case: Case, route: Route) -> Verdict | None:
        """Returns the verdict if it is the same failure."""
        verdict = self.examine(case, route)
        return verdict if verdict and verdict.symptom == self.symptom else None
