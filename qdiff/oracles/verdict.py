from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from qdiff.config.options import Options
from qdiff.ir.distribution import Distribution, label
from qdiff.ir.observables import Term
from qdiff.oracles.case import Case
from qdiff.qasm import Program
from qdiff.reference import Expected
from qdiff.results.model import Filtering, Outcome, Quality, SampledTest, Value
from qdiff.results.status import FAILURES, Status
from qdiff.stats import Evidence
from qdiff.workers import Route
from qdiff_adapters.protocol import Query, Stage

if TYPE_CHECKING:
    from qdiff.oracles.answer import Answer
    from qdiff.oracles.oracle import Oracle


@dataclass
class Verdict:
    """One judgement of one case on one route, with its evidence. It is copied, not changed."""

    status: Status
    case: Case = field(repr=False)
    # `backend` was asked for. Of an export that is read again, `route` is the half that was judged.
    route: Route
    backend: Route
    # What was sent: the case, or a circuit that the oracle derived from it.
    ran: Case = field(repr=False)
    query: Query | None = None
    message: str = ""
    oracle: Oracle | None = None  # which objects
    asked: Oracle | None = None  # whose question it was
    # Where it went wrong, if that is plain without further runs.
    stage: Stage | None = None
    part: str | None = None
    raised_in: str | None = None
    died: bool = False
    expected: Expected | None = field(default=None, repr=False)
    probabilities: Distribution | None = field(default=None, repr=False)
    counts: Distribution | None = field(default=None, repr=False)
    # Total variation (on a device, Hellinger's distance), and the states' up to a global phase.
    distance: float | None = None
    state_distance: float | None = None
    tolerance: float | None = None
    has_phase: bool = False  # the global phase was compared too
    was_changed: bool = False  # by steps that promise to keep the state, by the SDK's own account
    # The error is within the tolerance, but more than a few operations could account for.
    is_suspect: bool = False
    is_widened: bool = False  # by a step, to more qubits than a state vector is asked to hold
    # Of a wrong state: a few basis states, each with its expected and its observed amplitude.
    amplitudes: Mapping[int, tuple[complex, complex]] | None = None
    values: Sequence[Value] = ()  # of observables
    entry: int | None = None  # the worst of an estimator's
    method: str | None = None  # the reference that judged, if no state vector did
    witness: Term | None = None  # a Pauli string that comes out wrong, with its right mean
    parity: tuple[int, float] | None = None  # a mask of outcomes that does, and its right odds
    quality: Quality | None = None
    filtering: Filtering | None = None
    passes: Sequence[str] = ()  # of a pipeline that was stopped early
    changed_by: Sequence[str] = ()  # these steps, if `Options.watches_steps`
    sampled: SampledTest | None = None
    evidence: Evidence | None = None  # of a failure that may be chance
    lowered: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    variant: str | None = None  # how the circuit was derived from the user's
    # Of an export: the text as we read it, or the text that we could not.
    exported: Program | None = field(default=None, repr=False)
    export_text: str | None = field(default=None, repr=False)
    # Kept only while there is no reference, so that routes can be compared with each other.
    unjudged: Answer | None = field(default=None, repr=False)

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

    @property
    def symptom(self) -> tuple[str, ...]:
        return self.oracle.symptom(self) if self.oracle else (self.status,)

    @property
    def error(self) -> float:
        return max(self.distance or 0.0, self.state_distance or 0.0)

    @property
    def is_telling(self) -> bool:
        return bool(self.oracle and self.oracle.is_telling)

    @property
    def observed(self) -> Distribution | None:
        return self.probabilities or self.counts

    def standard(self, options: Options) -> Expected | None:
        """What it was compared with, or else what the reference says."""
        return self.expected or self.ran.expected(options)

    def worst_outcomes(self, options: Options, count: int) -> list[Outcome]:
        """Where the result is furthest off."""
        observed = self.observed
        standard = observed and self.standard(options)
        if not (observed and standard) or observed.width != standard.probabilities.width:
            return []
        scale = 1.0 if self.probabilities else 1 / observed.total
        keys = np.union1d(standard.probabilities.keys, observed.keys)
        right = standard.probabilities.at(keys)
        seen = np.nan_to_num(observed.at(keys) * scale, posinf=0, neginf=0)
        # Rounded, so that noise in the last digits does not reorder equal gaps.
        order = np.lexsort((-right.round(12), -np.abs(right - seen).round(12)))[:count]
        return [
            Outcome(label(self.ran.circuit, int(key)), round(ours, 12), round(theirs, 12))
            for key, ours, theirs in zip(
                keys[order], right[order].tolist(), seen[order].tolist(), strict=True
            )
            if max(ours, theirs) > 1e-12
        ]
