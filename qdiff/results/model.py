"""What a comparison returns. The JSON report has the same fields; docs/reports.md explains them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal

from qdiff.results.finding import Finding
from qdiff.results.scope import Scope
from qdiff.results.status import FAILURES, SUCCESSES, Status
from qdiff_adapters.protocol import Stage

FORMAT = 1

ChangeKind = Literal["regression", "fix", "lost", "gained", "unchanged", "grown", "shrunk"]


@dataclass(frozen=True)
class SampledTest:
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
    outcome: str
    expected: float
    observed: float


@dataclass(frozen=True)
class Shares:
    outcome: str
    raw: float
    filtered: float
    ideal: float


@dataclass(frozen=True)
class Filtering:
    """What a calibration made of a device's shots. These distances are Hellinger's."""

    raw_distance: float
    filtered_distance: float
    outcomes: Sequence[Shares]


@dataclass(frozen=True)
class DeviceFigures:
    """On a device, a result's distance is Hellinger's, and its tolerance is the bound on that.

    With `filtering`, both are total variations of the filtered distribution.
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
    """An expectation value, a variance or a derivative."""

    name: str
    expected: float
    observed: float | None  # None: it is not finite


@dataclass(frozen=True)
class Quality:
    """Of a compiler's output: the means over `seeds` runs."""

    depth: float
    two_qubit: float  # operations on two qubits or more
    seconds: float = 0.0
    seeds: int = 1


@dataclass(frozen=True)
class Result:
    """One circuit on one backend."""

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


@dataclass(frozen=True)
class InputError:
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    excerpt: str = ""


@dataclass(frozen=True)
class Reference:
    probabilities: dict[str, float]
    omitted: float  # the probability of the outcomes that are not listed
    observables: Sequence[str] = ()  # their names
    expectations: Sequence[float] = ()
    gradients: dict[str, list[float]] = field(default_factory=dict)  # by input


@dataclass(frozen=True)
class CircuitReport:
    name: str
    verdict: Literal["agree", "differ", "inconclusive", "invalid"]
    error: InputError | None = None
    reference: Reference | None = None
    results: Sequence[Result] = ()
    qubits: int | None = None
    operations: int | None = None
    notes: Sequence[str] = ()
    trusted: Sequence[str] = ()  # operations whose meaning is the word of the circuit's own SDK


def verdict_of(results: Sequence[Result]) -> Literal["agree", "differ", "inconclusive"]:
    if any(result.status in FAILURES for result in results):
        return "differ"
    # That a backend agrees with itself on variants does not make it right.
    agrees = any(result.status in SUCCESSES and not result.variant for result in results)
    return "agree" if agrees else "inconclusive"


@dataclass(frozen=True)
class Change:
    """A circuit on a route, against a baseline or an older release."""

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
    """Where a finding came or went, by bisection."""

    finding: str
    backend: str
    kind: Literal["first bad", "first fixed"]
    release: str
    previous: str  # the last release before it that could be tried
    skipped: Sequence[str]  # those between the two, any of which may be the true first


@dataclass(frozen=True)
class Stats:
    circuits: int
    executions: int
    seconds: float
    # Of a campaign: when each finding came, and how each SDK's results ended.
    found_seconds: dict[str, float] = field(default_factory=dict)
    statuses: dict[str, dict[str, int]] = field(default_factory=dict)
    shots_spent: int = 0  # on devices
    shots_saved: int = 0


@dataclass(frozen=True)
class Report:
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
    summary: Sequence[str] = ()  # of equiv, test and mutate: what they print
    scope: Scope | None = None  # None: the report is older than this key, or nothing ran

    def to_json(self) -> dict[str, Any]:
        """What `--json` writes, as plain dicts and lists."""
        whole = replace(self, circuits=list(self.circuits))
        return {"format": FORMAT, **asdict(whole, dict_factory=_with_lists)}


def _with_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: _listed(value) for name, value in pairs}


def _listed(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _listed(each) for name, each in value.items()}
    return list(value) if isinstance(value, tuple) else value
