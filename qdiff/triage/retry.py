from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from qdiff import qasm, reference
from qdiff.config.options import Options
from qdiff.engine import Engine
from qdiff.oracles import Case, Oracle, Verdict
from qdiff.oracles.exact import EXACT
from qdiff.workers import Installation, Route

_HANG_SECONDS = 3.0  # once a hang is established, each further try need not wait as long


@dataclass(frozen=True)
class Retry:
    """Says whether another case, or another route, still fails in one way.

    Blame and reduction see a failure only through this, so they work for every oracle.
    """

    engine: Engine
    options: Options
    oracle: Oracle
    symptom: tuple[str, ...]
    # Another release, which must not fail too: else a regression could reduce to an old bug.
    contrast: Installation | None = None
    avoids: Callable[[Case, Route], bool] | None = None  # cases that are not to be tried

    @classmethod
    def of(
        cls,
        engine: Engine,
        options: Options,
        failure: Verdict,
        contrast: Installation | None = None,
    ) -> tuple[Retry, Verdict]:
        """Also gives the failure, with the case that the retry's oracle is to be asked about."""
        options = options.using(second_chance=not failure.died)  # it has had one
        if failure.status == "timeout":
            options = options.using(timeout=min(_HANG_SECONDS, options.timeout))
        retry = cls(engine, options, EXACT, failure.symptom, contrast)
        # If the plainest question shows it on what ran, one cause gets one finding, whoever met it.
        asked, route = failure.asked or EXACT, failure.route
        ran = failure.case if asked.places_faults else failure.ran
        if not failure.evidence and retry.again(ran, route):
            return retry, replace(failure, case=ran)
        for oracle in asked.plainer(engine.catalogue(route), route):
            plainer = replace(retry, oracle=oracle).examine(failure.case, route)
            if plainer and plainer.failed:
                retry = replace(retry, oracle=oracle, symptom=plainer.symptom)
                return retry, replace(plainer, backend=failure.backend)
        return replace(retry, oracle=asked), failure

    def examine(self, case: Case, route: Route) -> Verdict | None:
        """None if the case is no valid program, or fails on both releases."""
        try:
            if self.avoids and self.avoids(case, route):
                return None
            verdict = self.engine.examine(case, route, self.options, self.oracle)
            if verdict.failed and self.contrast:
                twin = replace(route, release=self.contrast.release)
                if self.engine.examine(case, twin, self.options, self.oracle).failed:
                    return None
            return verdict
        except (reference.EndlessLoop, qasm.QasmError, qasm.NotExpressibleError):
            return None

    def again(self, case: Case, route: Route) -> Verdict | None:
        verdict = self.examine(case, route)
        return verdict if verdict and verdict.symptom == self.symptom else None
