"""These records are what a comparison returns.

The JSON report has the same fields; docs/findings.md explains them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from qdiff.results.finding import Finding
from qdiff.results.presentation import Presentation
from qdiff.results.scope import Scope
from qdiff.results.status import (
    FAILURES,
    RUN_TROUBLES,
    SUCCESSES,
    Ending,
    Excuse,
    Status,
    Untested,
    excuse_of,
    status_of,
)
from qdiff_adapters.protocol import Stage

FORMAT = 1

CircuitVerdict = Literal["agree", "differ", "inconclusive", "invalid"]
Novelty = Literal["second fault", "another way"]
ChangeKind = Literal["regression", "fix", "lost", "gained", "unchanged", "grown", "shrunk"]


@dataclass(frozen=True)
class SampledTest:
    """These are the figures of a statistical test on shots."""

    shots: int
    p_value: float
    chi2_p: float | None
    ks_p: float | None
    total_variation: float
    hellinger: float
    cross_entropy: float | None
    detectable: float
    pooled: float


@dataclass(frozen=True)
class Outcome:
    """This is one outcome, with its expected and its observed probability."""

    outcome: str
    expected: float
    observed: float


@dataclass(frozen=True)
class Shares:
    """These are one outcome's shares of a device's shots: raw, filtered and ideal."""

    outcome: str
    raw: float
    filtered: float
    ideal: float


@dataclass(frozen=True)
class Filtering:
    """This is what a calibration made of a device's shots. These distances are Hellinger's."""

    raw_distance: float
    filtered_distance: float
    outcomes: Sequence[Shares]


@dataclass(frozen=True)
class DeviceFigures:
    """These are the figures of one job on a device.

    There a result's distance is Hellinger's, and its tolerance is the bound on that. With
    `filtering`, both are total variations of the filtered distribution.
    """

    remote: bool
    two_qubit_gates: int
    survival: float | None  # the least share of shots that meet no fault
    duration: float | None
    t1: float | None
    shots_planned: int
    shots_spent: int
    shots_saved: int
    filtering: Filtering | None = None


@dataclass(frozen=True)
class Value:
    """A value is an expectation value, a variance or a derivative."""

    name: str
    expected: float
    observed: float | None  # None: it is not finite


@dataclass(frozen=True)
class Quality:
    """These are the figures of a compiler's output, as means over `seeds` runs."""

    depth: float
    two_qubit: float  # operations on two qubits or more
    seconds: float = 0.0
    seeds: int = 1


@dataclass(frozen=True)
class Result:
    """A result says how one circuit did on one backend."""

    backend: str
    sdk: str
    version: str | None
    status: Status
    stage: Stage | None = None
    part: str | None = None
    oracle: str | None = None
    message: str = ""
    distance: float | None = None
    state_distance: float | None = None
    tolerance: float | None = None
    sampled: SampledTest | None = None
    worst_outcomes: Sequence[Outcome] = ()
    lowered: Sequence[str] = ()
    notes: Sequence[str] = ()
    variant: str | None = None
    findings: Sequence[str] = ()
    device: DeviceFigures | None = None
    values: Sequence[Value] = ()
    method: str | None = None  # the reference that judged, if no state vector did
    quality: Quality | None = None
    reason: Untested | None = None  # why nothing was judged
    fingerprint: str | None = None  # of a failure: it changes if the route fails in another way
    excuse: Excuse | None = None  # why what went wrong is no failure
    novelty: Novelty | None = None  # how a failure is new, where the route failed before too
    culprits: Sequence[str] | None = None  # for a baseline: operations without which it agrees
    incidental: bool = False  # a failure that leaves the circuit and the user's values right
    intermittent: bool = False  # another run may not show the failure
    call: int | None = None  # in an audit: which of a process's calls at this place it was, from 1

    @classmethod
    def of(cls, backend: str, ending: Ending, message: str = "", **fields: Any) -> Result:
        """Returns the result of a check that ended so. By default, no SDK took part in it."""
        reason = ending if isinstance(ending, Untested) else None
        own = {"status": status_of(ending), "reason": reason, "excuse": excuse_of(ending)}
        return cls(backend, message=message, **{"sdk": backend, "version": None, **own, **fields})

    @property
    def has_failed(self) -> bool:
        return self.status in FAILURES

    @property
    def is_excused_failure(self) -> bool:
        """Says whether it has failed, and yet does not count against its circuit."""
        return self.has_failed and self.excuse is not None

    @property
    def counts_against_circuit(self) -> bool:
        return self.has_failed and self.excuse is None

    @property
    def is_judged(self) -> bool:
        return self.status in FAILURES or self.status in SUCCESSES

    @property
    def bears_on_circuit(self) -> bool:
        """Says whether this result judges the circuit itself.

        That a backend agrees with itself on a variant does not make it right on the circuit.
        """
        return self.counts_against_circuit or (self.is_judged and not self.variant)


@dataclass(frozen=True)
class InputError:
    """This is a mistake in an input, with its place."""

    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str = ""


@dataclass(frozen=True)
class Reference:
    """This is what the reference says that a circuit should give."""

    probabilities: dict[str, float]
    omitted: float  # the probability of the outcomes that are not listed
    observables: Sequence[str] = ()  # their names
    expectations: Sequence[float] = ()
    gradients: dict[str, list[float]] = field(default_factory=dict)  # by input


@dataclass(frozen=True)
class CircuitReport:
    """This holds one circuit's verdict, and its result on each backend."""

    name: str
    verdict: CircuitVerdict
    error: InputError | None = None
    reference: Reference | None = None
    results: Sequence[Result] = ()
    qubits: int | None = None
    operations: int | None = None
    notes: Sequence[str] = ()
    trusted: Sequence[str] = ()  # operations whose meaning is the word of the circuit's own SDK
    unjudged: Sequence[str] = ()  # what else was asked of it, and no check judged
    left_out: int = 0  # routes, by a covering selection; calls, by an audit's sample

    @classmethod
    def of(
        cls, name: str, results: Sequence[Result], unjudged: Sequence[str] = (), **fields: Any
    ) -> CircuitReport:
        """Returns the report with the verdict that these results bear out."""
        is_borne_out = any(each.bears_on_circuit for each in results)
        verdict: CircuitVerdict = "agree" if is_borne_out and not unjudged else "inconclusive"
        if any(each.counts_against_circuit for each in results):
            verdict = "differ"
        return cls(name, verdict, results=results, unjudged=unjudged, **fields)

    @property
    def met_trouble(self) -> bool:
        """This says whether it could not be read, or a check was cut short by no SDK's fault."""
        return bool(self.error) or any(each.reason in RUN_TROUBLES for each in self.results)


@dataclass(frozen=True)
class Change:
    """A change is how a circuit did on a route, against a baseline or an older release."""

    kind: ChangeKind
    circuit: str
    backend: str
    before: str | None  # None: it was not run before
    after: str
    message: str = ""
    findings: Sequence[str] = ()
    is_worse: bool = False


@dataclass(frozen=True)
class Boundary:
    """A boundary is the release in which a finding came or went, as bisection found it."""

    finding: str
    backend: str
    kind: Literal["first bad", "first fixed"]
    release: str
    previous: str  # the last release before it that could be tried
    skipped: Sequence[str]  # those between the two, any of which may be the true first


@dataclass(frozen=True)
class Stats:
    """These figures count what a run did, and what it cost."""

    circuits: int
    executions: int
    seconds: float
    # Of a campaign: when each finding came, and how each SDK's results ended.
    found_seconds: dict[str, float] = field(default_factory=dict)
    statuses: dict[str, dict[str, int]] = field(default_factory=dict)
    shots_spent: int = 0  # on devices
    shots_saved: int = 0
    cached: int = 0  # results that were not run again


@dataclass
class Totals:
    """These count how the checks of a run ended."""

    held: int = 0
    failed: int = 0
    untested: dict[str, int] = field(default_factory=dict)  # by reason
    excused: dict[str, int] = field(default_factory=dict)  # by excuse

    def count(self, result: Result) -> None:
        """Adds one result."""
        self.failed += result.has_failed
        self.held += result.is_judged and not result.has_failed
        if result.reason:
            self.untested[result.reason.value] = self.untested.get(result.reason, 0) + 1
        if result.excuse:
            self.excuse(result.excuse)

    def excuse(self, excuse: Excuse, times: int = 1) -> None:
        """Adds so many uses of an excuse."""
        if times:
            self.excused[excuse.value] = self.excused.get(excuse, 0) + times

    def __add__(self, other: Totals) -> Totals:
        return Totals(
            self.held + other.held,
            self.failed + other.failed,
            dict(Counter(self.untested) + Counter(other.untested)),
            dict(Counter(self.excused) + Counter(other.excused)),
        )


@dataclass(frozen=True)
class Report:
    """A report holds all that one command found, and its exit status."""

    command: str
    seed: int
    exit_status: int
    circuits: Sequence[CircuitReport]
    findings: Sequence[Finding]
    stats: Stats
    # The packages of each SDK that ran, and why each of the others did not.
    versions: dict[str, dict[str, str]] = field(default_factory=dict)
    unavailable: dict[str, str] = field(default_factory=dict)
    changes: Sequence[Change] = ()
    boundaries: Sequence[Boundary] = ()
    noise: Sequence[str] = ()
    summary: Sequence[str] = ()  # what the command prints of its own results
    scope: Scope | None = None  # None: the report is older than this key, or nothing ran
    totals: Totals | None = None  # None: the report is older than this key
    unjudged: Sequence[str] = ()  # what the user named, and nothing judged
    presentation: Presentation | None = None  # what `summary` says, as data for the page

    def to_json(self) -> dict[str, Any]:
        """Returns what `--json` writes, as plain dicts and lists."""
        whole = replace(self, circuits=list(self.circuits))
        return {"format": FORMAT, **asdict(whole, dict_factory=_with_lists)}


def _with_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: _listed(value) for name, value in pairs}


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _listed(each) for name, each in value.items()}
    return list(value) if isinstance(value, tuple) else value
