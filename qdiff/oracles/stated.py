"""A route must give the outcomes that a user's test states."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from qdiff import stats
from qdiff.checks import (
    Answer,
    Detail,
    Oracle,
    Request,
    Task,
    Verdict,
    draw,
    failed,
    held,
    untested,
)
from qdiff.config.options import Options
from qdiff.ir.distribution import IMPOSSIBLE, Distribution, label, side_by_side
from qdiff.oracles.exact import LOOSEST_TOLERANCE
from qdiff.oracles.forbidden_outcome import ForbiddenOutcome
from qdiff.results.status import Untested
from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import Probabilities

_NEVER = Distribution.of(1, {0: 1})


@dataclass(frozen=True)
class Stated(Oracle):
    """This oracle holds a route to a test's outcomes.

    An outcome that `expect` leaves out is forbidden, like those in `never`.
    """

    name = "wrong distribution"

    expect: Distribution | None
    never: tuple[int, ...]
    tolerance: float
    shots: int | None = None  # None asks for exact results

    def requests(self, task: Task) -> Sequence[Request]:
        if self.shots:
            return [draw(task.case, task.route, self.shots, task.options)]
        return [task.request(Probabilities())]

    def judge(self, task: Task, answers: Sequence[Answer]) -> Verdict:
        (answer,) = answers
        slack = answer.tolerance
        if self.shots:
            return self._by_shots(answer, min(1.0, slack), task.options)
        if objection := self.objection(task.case.circuit, answer.distribution, slack):
            return failed(answer, *objection)
        if slack > LOOSEST_TOLERANCE:
            why = f"its precision allows an error of {slack:.2g} on a circuit of this size"
            return untested(answer, Untested.TOO_COARSE, why)
        return held(answer)

    def objection(
        self, circuit: Circuit, probabilities: Distribution, slack: float = 0.0
    ) -> tuple[Oracle, str] | None:
        """Returns who objects and why, if one does. Rounding may have moved them by `slack`."""
        forbidden = self._forbidden(probabilities)
        if forbidden.total > IMPOSSIBLE + slack:
            ((key, weight),) = forbidden.likeliest(1)
            why = f"{label(circuit, key)} must never occur, but has probability {weight:.3g}"
            return ForbiddenOutcome(), why
        if self.expect:
            expected, found = side_by_side(self.expect, probabilities)
            if (distance := np.abs(expected - found).sum() / 2) > self.tolerance + slack:
                return self, f"off by {distance:.3g}: {self._worst(circuit, probabilities)}"
        return None

    def nearest(self, found: Distribution) -> Distribution:
        """Returns the nearest of the distributions that the test allows."""
        if self.expect:
            return self.expect
        weights = found.weights - self._forbidden(found).at(found.keys)
        if not weights.sum():
            allowed = (key for key in range(len(self.never) + 1) if key not in self.never)
            return Distribution.of(found.width, {next(allowed): 1})
        return Distribution(
            found.width, found.keys[weights > 0], weights[weights > 0] / weights.sum()
        )

    def detectable(self, shots: int) -> float:
        """Returns the smallest total variation that so many shots would show."""
        return min(1.0, stats.detectable(shots, self.expect or _NEVER) + self.tolerance)

    def _by_shots(self, answer: Answer, slack: float, options: Options) -> Verdict:
        counts, circuit = answer.distribution, answer.case.circuit
        forbidden = self._forbidden(counts)
        split = Distribution.of(1, {0: counts.total - forbidden.total, 1: forbidden.total})
        evidence = occurs = stats.compare_to_exact(split, _NEVER, slack=slack + IMPOSSIBLE)
        if self.expect and occurs.p_value >= stats.confirm_level(options.effort.comparisons) / 2:
            fit = stats.compare_to_exact(counts, self.expect, slack=min(1, slack + self.tolerance))
            evidence = min(occurs, fit, key=lambda each: each.p_value)
        both = replace(evidence, p_value=2 * evidence.p_value)  # two tests share the risk
        if both.p_value >= stats.FLAG_LEVEL:
            return held(answer, Detail(counts=counts))
        if evidence is occurs:
            ((key, hits),) = forbidden.likeliest(1)
            seen = f"{hits:,.0f} of {counts.total:,.0f} shots"
            why = f"{label(circuit, key)} must never occur, but did in {seen}"
        else:
            why = f"the shots do not fit (p = {both.p_value:.1e}): {self._worst(circuit, counts)}"
        oracle = ForbiddenOutcome() if evidence is occurs else self
        return failed(answer, oracle, why, Detail(counts=counts, evidence=both))

    def _forbidden(self, found: Distribution) -> Distribution:
        if self.expect:
            is_forbidden = self.expect.at(found.keys) == 0
        else:
            is_forbidden = np.isin(found.keys, np.array(self.never, dtype=found.keys.dtype))
        return Distribution(found.width, found.keys[is_forbidden], found.weights[is_forbidden])

    def _worst(self, circuit: Circuit, found: Distribution) -> str:
        assert self.expect
        shares = found.at(self.expect.keys) / found.total
        place = np.abs(shares - self.expect.weights).round(12).argmax()
        outcome = label(circuit, int(self.expect.keys[place]))
        return f"{outcome} has {shares[place]:.6g}, not {self.expect.weights[place]:.6g}"
