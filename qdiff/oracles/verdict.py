from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from qdiff.backends import Backend, Reply
from qdiff.backends.catalogue import Stage
from qdiff.ir.distribution import Distribution
from qdiff.oracles.subject import Subject
from qdiff.qasm import Program
from qdiff.stats import Evidence

Status = Literal[
    "agree", "differ", "crash", "timeout", "unsupported", "limit", "convention", "inconclusive"
]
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

FAILURES: tuple[Status, ...] = ("differ", "crash", "timeout")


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

    backend: Backend
    status: Status
    # What was last run to reach it. For a chain or a derived check this is not what was asked.
    subject: Subject = field(repr=False)
    route: Backend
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
    lowered: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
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
