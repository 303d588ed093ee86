"""These messages make up the record of a program's calls into the SDKs.

Each process writes a file of its own, in the form of `transport`. The file begins with a
`RecordHeader`, and is whole after each message, so a program that dies keeps what it has recorded.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Union

from qdiff_adapters.conversion_messages import Conversion
from qdiff_adapters.protocol import Placed, Promise, Stage, Tally, Text
from qdiff_adapters.returned_values import Returned, Returns

FORMAT = 1
SUFFIX = ".calls"
RAISED, UNSUPPORTED, TOO_LARGE, FAULT = "raised", "unsupported", "too large", "fault"


class RecordHeader(NamedTuple):
    """This says which process a file of calls comes from."""

    format: int
    python: str  # the path of its interpreter


class CallSite(NamedTuple):
    """A call site is one line's use of one function of an SDK."""

    sdk: str
    name: str  # of the function, with its class
    stage: Stage
    called_at: str  # FILE:LINE, with the file's absolute path


class Imported(NamedTuple):
    """This is the circuit that an importer made, with its qubits' and bits' places in the text."""

    payload: bytes
    # Each one's register and index. None: they stand in the order in which they are declared.
    qubits: Sequence[tuple[str, int]] | None = None
    bits: Sequence[tuple[str, int]] | None = None


class FinalState(NamedTuple):
    """This is the state that a simulator left, after the measurements that it drew."""

    values: bytes  # complex128: a vector, or a density matrix
    qubits: Sequence[int]  # all of them, the most significant first
    outcome: Sequence[tuple[int, int]] = ()  # each bit that the simulator reported, with its value
    # False: it may be any one of the states that lead to this outcome, and not their mixture.
    is_mixture: bool = False


class RunValues(NamedTuple):
    """These are the values of one random run. The circuit keeps each of its draws in a bit."""

    values: Sequence[float]
    error: float = 0.0  # as that of `Returns`


class ChangedStart(NamedTuple):
    """This stands in for the result of a call that has changed the state that it was given."""

    distance: float


class ShotsApart(NamedTuple):
    """This stands in for the result of a run whose counts are not those of its list of shots."""

    shots: int  # that one of the two has, and the other lacks


class Shifted(NamedTuple):
    """This is a copy of a circuit with other angles, and its factors in two finite differences."""

    circuit: bytes
    returned: Sequence[Returned]
    coarse: float
    fine: float  # with half the step


class Difference(NamedTuple):
    """This is one circuit's share of a derivative: that of a weighted sum of its values."""

    copies: Sequence[Shifted]
    weights: Sequence[bytes]  # complex128: for each returned value, one for each of its numbers
    pace: float  # at which its angles move in all. Of a second derivative, the product of two.


class Derivative(NamedTuple):
    """This is a derivative along one direction. It should be its classical part plus the shares."""

    value: float
    name: str  # in words, with its order and the SDK's method
    classical: float
    shares: Sequence[Difference]
    error: float  # of the SDK's method, for a value of size 1 whose angles move at the pace 1


Result = Union[
    Placed,
    Imported,
    Text,
    Tally,
    Returns,
    FinalState,
    RunValues,
    ChangedStart,
    ShotsApart,
    Derivative,
    Conversion,
]


class Observation(NamedTuple):
    """An observation is what one call was given for one circuit, and what it gave."""

    given: bytes | str  # a circuit, as `circuit.wire` writes it, or the text for an importer
    result: Result | None = None  # None: it raised, or its result could not be recorded
    promise: Promise = Promise()  # of a simulator, only the error counts
    returned: Sequence[
        Returned
    ] = ()  # what the numbers of `Returns` are, or what is differentiated
    trusted: Sequence[str] = ()
    arguments: Mapping[str, str] = {}  # those that are numbers, or names of the SDK's own
    # Routes that make a like call, without the SDK's name, and the estimators to ask there.
    routes: Sequence[str] = ()
    estimators: Sequence[str] = ()


class RecordedCall(NamedTuple):
    """This is one call on one circuit. A call on several circuits or rows counts for as many."""

    site: CallSite
    number: int  # among this process's calls at the site, from 1
    packages: Mapping[str, str]
    is_direct: bool = True  # False: the SDK made it, on behalf of a call that is not recorded
    observation: Observation | None = None
    obstacle: str = ""  # why there is no result: RAISED, UNSUPPORTED, TOO_LARGE or FAULT
    reason: str = ""  # the same in words; of a call that raised, the error's type


class CallTotals(NamedTuple):
    """These count the calls at each site, the unrecorded too. A process writes them as it ends."""

    totals: Sequence[tuple[CallSite, int]]
