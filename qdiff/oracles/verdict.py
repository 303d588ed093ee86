from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from qdiff.ir.circuit import Circuit
from qdiff.ir.distribution import Distribution, label
from qdiff.oracles.case import Case
from qdiff.qasm import Program
from qdiff.results.status import FAILURES, Status
from qdiff.stats import Evidence
from qdiff.workers import Reply, Route
from qdiff.workers.catalogue import Stage

Oracle = Literal[
    "crash",
    "spelling",  # an importer refuses a text, but reads it under other names or spacing
    "syntax",  # an export is not valid
    "exact",
    "state",
    "sampled",
    "validity",
    "conservation",
    "reversibility",
    "entropy",
]


@dataclass(frozen=True)
class Sampled:
    counts: Distribution
    evidence: Evidence
    total_variation: float
    hellinger: float
    cross_entropy: float | None
    # The smallest difference that the test could have seen, and what pooling may hide besides.
    detectable: float
    pooled: float


@dataclass(frozen=True)
class Verdict:
    """What came of one circuit on one backend."""

    backend: Route
    status: Status
    # What was last run to reach it. For a chain or a derived check this is not what was asked.
    case: Case = field(repr=False)
    route: Route
    message: str = ""
    oracle: Oracle | None = None
    # Where it went wrong, if that is plain without further runs.
    stage: Stage | None = None
    part: str | None = None
    raised_in: str | None = None
    died: bool = False
    # Of the exact comparison: total variation, and the states' distance up to a global phase.
    distance: float | None = None
    state_distance: float | None = None
    tolerance: float | None = None
    probabilities: Distribution | None = field(default=None, repr=False)
    sampled: Sampled | None = field(default=None, repr=False)
    shots: int = 0  # on a device, where `distance` is Hellinger's and `tolerance` its bound
    lowered: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    variant: str | None = None  # how the circuit was derived from the user's
    # Of an export: the text as we read it, or the line that we could not.
    exported: Program | None = field(default=None, repr=False)
    offending_line: str | None = None
    # Kept only while there is no reference, so that backends can be compared with each other.
    unjudged: Reply | None = field(default=None, repr=False)

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

    @property
    def observed(self) -> Distribution | None:
        """What shows the difference best."""
        if self.sampled and (self.oracle == "sampled" or self.probabilities is None):
            return self.sampled.counts
        return self.probabilities


def worst_outcomes(
    circuit: Circuit, expected: Distribution, verdict: Verdict, count: int
) -> list[tuple[str, float, float]]:
    """Where the verdict's result is furthest off: each outcome, as expected and as observed."""
    observed = verdict.observed
    if observed is None or observed.width != expected.width:
        return []
    scale = 1.0 if observed is verdict.probabilities else 1 / observed.total
    keys = np.union1d(expected.keys, observed.keys)
    right, seen = expected.at(keys), np.nan_to_num(observed.at(keys) * scale, posinf=0, neginf=0)
    # Rounded, so that noise in the last digits does not reorder equal gaps.
    order = np.lexsort((-right.round(12), -np.abs(right - seen).round(12)))[:count]
    return [
        (label(circuit, int(keys[i])), round(float(right[i]), 12), round(float(seen[i]), 12))
        for i in order
        if max(right[i], seen[i]) > 1e-12
    ]
