"""With its learned noise taken out, a device's result must be near the ideal one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from qdiff import stats
from qdiff.calibration.file import LOOSEST, Calibration
from qdiff.calibration.model import Job, Noise
from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution, label
from qdiff.oracles.answer import Answer
from qdiff.oracles.device import OnDevice, WithinNoise
from qdiff.oracles.oracle import Check
from qdiff.oracles.verdict import Verdict
from qdiff.results.model import Filtering, Shares
from qdiff.stats.allowance import hellinger_bound

_MOST_SHOWN = 6
# In thresholds. Families that calibration never saw can stray a little past one on a sound device.
_CLEARLY = 1.5


@dataclass(frozen=True)
class Filtered(OnDevice):
    calibration: Calibration
    job: Job

    def compare(self, answer: Answer, ideal: Distribution, options: Options) -> Verdict:
        counts = answer.distribution
        filtered, threshold = self.calibration.filtered(self.job, counts)
        ideal = self.stated.nearest(filtered) if self.stated else ideal
        distance = stats.total_variation(filtered, ideal)
        raw = Distribution(counts.width, counts.keys, counts.weights / counts.total)
        keys = np.union1d(raw.keys, ideal.keys)
        table = np.array([each.at(keys) for each in (raw, filtered, ideal)]).round(4)
        rows = np.argsort(-table.max(axis=0), kind="stable")[:_MOST_SHOWN]
        filtering = Filtering(
            stats.hellinger(raw, ideal),
            stats.hellinger(filtered, ideal),
            [Shares(label(answer.case.circuit, int(keys[i])), *table[:, i].tolist()) for i in rows],
        )
        shown = "; ".join(
            f"{e.outcome}: {e.raw:g}, {e.filtered:g}, {e.ideal:g}" for e in filtering.outcomes
        )
        figures: dict[str, Any] = {"counts": counts, "distance": distance, "tolerance": threshold}
        figures |= {
            "filtering": filtering,
            "notes": (*answer.notes, f"raw, filtered, ideal: {shown}"),
        }
        if distance > _CLEARLY * threshold:
            evidence = stats.Evidence(0.0, None, None, "threshold", answer.tally.shots)
            why = f"filtered, its total variation is {distance:.3g}; {threshold:.3g} is allowed"
            return answer.verdict("differ", why, oracle=self, evidence=evidence, **figures)
        if distance > threshold:
            why = f"filtered, its total variation is {distance:.3g}, just past {threshold:.3g}"
            return answer.verdict("inconclusive", why, **figures)
        if threshold > LOOSEST:
            why = f"with these shots, a sound result could be off by {min(1, threshold):.2g}"
            return answer.verdict("inconclusive", why, **figures)
        return answer.verdict("agree", **figures)

    def checks(self, failure: Verdict, options: Options) -> Iterator[Check]:
        """A script has no filter, so the raw shots must show the fault past any sound noise."""

        expected, noise = failure.standard(options), Noise.of(self.job, self.calibration.weights)
        if expected and failure.filtering:
            bound = hellinger_bound(expected.probabilities, 1 / noise.gain)
            if (distance := failure.filtering.raw_distance) > bound:
                raw = replace(failure, distance=distance, tolerance=bound)
                yield from WithinNoise(self.shots, None, None).checks(raw, options)
