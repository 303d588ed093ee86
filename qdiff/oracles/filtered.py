"""With its learned noise taken out, a device's result must be near the ideal one."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from qdiff import stats
from qdiff.checks import Answer, Detail, ScriptDraft, Task, Verdict, failed, held, untested
from qdiff.config.options import Options
from qdiff.devices.calibration import LOOSEST, Calibration
from qdiff.devices.noise_model import Job, Noise
from qdiff.ir.distribution import Distribution, label
from qdiff.oracles.within_noise import WithinNoise
from qdiff.results.model import Filtering, Shares
from qdiff.results.status import Untested
from qdiff.stats.allowance import hellinger_bound

_MOST_SHOWN = 6
# In thresholds. Families that calibration never saw can stray a little past one on a sound device.
_CLEARLY = 1.5


@dataclass(frozen=True, kw_only=True)
class FilteredDetail(Detail):
    """This also keeps what the filter made of the shots."""

    filtering: Filtering


@dataclass(frozen=True)
class Filtered(WithinNoise):
    """This oracle takes its threshold from a calibration, and not from error rates."""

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
        detail = FilteredDetail(
            counts=counts, distance=distance, tolerance=threshold, filtering=filtering
        )
        verdict = self._by_threshold(answer, distance, threshold, detail)
        return verdict.noting(f"raw, filtered, ideal: {shown}")

    def _by_threshold(
        self, answer: Answer, distance: float, threshold: float, detail: Detail
    ) -> Verdict:
        if distance > _CLEARLY * threshold:
            evidence = stats.Evidence(0.0, None, None, "threshold", answer.tally.shots)
            why = f"filtered, its total variation is {distance:.3g}; {threshold:.3g} is allowed"
            return failed(answer, self, why, replace(detail, evidence=evidence))
        if distance > threshold:
            why = f"filtered, its total variation is {distance:.3g}, just past {threshold:.3g}"
            return untested(answer, Untested.UNDECIDED, why, detail)
        if threshold > LOOSEST:
            why = f"with these shots, a sound result could be off by {min(1, threshold):.2g}"
            return untested(answer, Untested.TOO_COARSE, why, detail)
        return held(answer, detail)

    def scripts(self, task: Task, failure: Verdict) -> Iterator[ScriptDraft]:
        """Drafts a script only if the raw shots are past any sound noise, as it has no filter."""
        expected, detail = failure.standard(task.options), failure.detail
        if expected and isinstance(detail, FilteredDetail):
            noise = Noise.of(self.job, self.calibration.weights)
            bound = hellinger_bound(expected.probabilities, 1 / noise.gain)
            if (distance := detail.filtering.raw_distance) > bound:
                raw = replace(detail, distance=distance, tolerance=bound)
                yield from super().scripts(task, replace(failure, detail=raw))
