"""A finding is one cause of failures, with a reduced circuit and a script."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from qdiff.results.status import Status
from qdiff_adapters.protocol import Stage


@dataclass(frozen=True)
class KnownAs:
    """This is the known issue that a finding matches."""

    id: str
    title: str
    link: str | None


@dataclass(frozen=True)
class Finding:
    """A finding is one cause, with the smallest circuit that was seen to show it."""

    id: str
    sdk: str
    backend: str
    stage: Stage
    part: str  # the importer, pass, simulator or exporter at fault
    status: Status
    oracle: str
    message: str
    versions: dict[str, str]
    known: KnownAs | None
    count: int  # failures that it explains
    routes: tuple[str, ...]
    origin: str  # the circuit in which it was found
    qasm: str
    gates: int
    features: tuple[str, ...]
    # The outcomes that differ most.
    expected: dict[str, float]
    observed: dict[str, float]
    # Whether the script was run, and showed the fault.
    confirmed: bool = False
    reproducer: str | None = None
    script: str | None = field(default=None, repr=False)
    # Of a wrong state: the basis states that differ most, with qubit 0 rightmost. Each has its
    # expected real and imaginary part, then the observed, once the global phases are aligned.
    amplitudes: dict[str, tuple[float, float, float, float]] = field(default_factory=dict)
    output: str = field(default="", repr=False)  # of the script, with its traceback
    platform: str = ""  # the Python and the system that it was seen on
    after: str = field(default="", repr=False)  # the circuit that a guilty pass made, as OpenQASM
    promise: str = ""  # what that pass is documented to keep
    called_at: str | None = None  # in an audit: the user's FILE:LINE that first met it
    changed_lines: tuple[str, ...] = ()  # under `changes`: those that its script runs
    package: str = ""  # at fault, if that is not the SDK: a converter's, or an optional step's

    @property
    def owner(self) -> str:
        """This is the project whose fault it is."""
        return self.package or self.sdk

    @property
    def is_unconfirmed(self) -> bool:
        """Says whether it may not be the SDK's fault. A known issue needs no script to show it."""
        return not (self.confirmed or self.known)

    @property
    def size(self) -> int:
        """Counts its statements.

        A branch or loop costs a script several lines, so it counts for more. A fault that needs
        another input counts for more than any that shows from the zeros.
        """
        branches = len(re.findall(r"\b(?:if|while)\b", self.qasm))
        return self.qasm.count(";") + 3 * branches + 100 * (self.oracle == "input")


_ORDINARY = frozenset(
    {"h", "x", "y", "z", "s", "sdg", "t", "tdg", "sx", "rx", "ry", "rz", "p", "u"}
    | {"cx", "cz", "swap", "ccx"}
)
# The next reader, or the device, refuses what these oracles object to.
_OF_INVALID_OUTPUT = ("syntax", "fit")


def is_silent(finding: Finding) -> bool:
    """Says whether a user would get a wrong answer, and no error."""
    return finding.status == "differ" and finding.oracle not in _OF_INVALID_OUTPUT


def rank(finding: Finding) -> tuple[object, ...]:
    """Returns a sort key that puts first the new, the silent, default settings and plain gates."""
    settings = len(re.findall("[,:]", finding.backend))
    exotic = len(set(finding.features) - _ORDINARY)
    urgency = finding.is_unconfirmed, finding.known is not None, not is_silent(finding)
    return *urgency, settings, exotic, finding.id
