"""These records hold what is asked of an equivalence check, and what it answers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from qdiff.inputs.states import State
from qdiff.results.status import Ending, Failed, Held, Untested

# Qiskit's transpiler rounds a two-qubit block that is within 1e-9 in infidelity of a cheaper one.
DEFAULT_TOLERANCE = 1e-5
# The chance that random states let an "equivalent" through for circuits that are not.
RISK = 1e-9

Wording = Literal[
    "equivalent",
    "not equivalent",
    "not identity",
    "not unitary",
    "no difference found",
    "inconclusive",
    "crash",  # of a backend, like the next
    "timeout",
]
_FAILURES: dict[Wording, Failed] = {
    "not equivalent": Failed.WRONG,
    "not identity": Failed.WRONG,
    "not unitary": Failed.WRONG,
    "crash": Failed.CRASHED,
    "timeout": Failed.HUNG,
}


@dataclass(frozen=True)
class Limits:
    """These are the tolerance, the seed and the limits of an equivalence check."""

    tolerance: float = DEFAULT_TOLERANCE
    max_qubits: int = 24
    seed: int = 0
    timeout: float | None = None  # of QCEC; without one, it is not asked
    on_timeout: Callable[[str], None] = lambda _: None  # hears at what QCEC ran out of time


@dataclass(frozen=True)
class Witness:
    """A witness is an input that shows the difference."""

    state: State
    distance: float | None = None
    # Where they differ most: an outcome, and its probability in each circuit.
    outcomes: Sequence[tuple[str, float, float]] = ()
    partner: State | None = None  # the other input, where it takes two


@dataclass(frozen=True)
class Conclusion:
    """A conclusion is what one method, on the reference or on one backend, says of the circuits."""

    verdict: Wording
    method: str
    message: str
    # Of an answer that finds no difference: how far apart they can be, and how surely. 1 is proof.
    bound: float | None = None
    confidence: float | None = None
    witness: Witness | None = None
    backend: str | None = None
    reason: Untested = Untested.UNDECIDED  # if it has shown nothing

    @property
    def sees_no_difference(self) -> bool:
        """This says whether the method looked and saw none, be that a proof or not."""
        return self.verdict in ("equivalent", "no difference found")

    @property
    def is_decided(self) -> bool:
        """This says whether the method has shown anything. If not, the next one is asked."""
        return not isinstance(self.ending, Untested)

    @property
    def ending(self) -> Ending:
        """Returns the ending. Seeing no difference counts only if the method says how surely."""
        if self.sees_no_difference and self.confidence:
            return Held.AGREED
        return _FAILURES.get(self.verdict, self.reason)
