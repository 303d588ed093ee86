"""These messages are all that the host and a worker say to each other.

The worker speaks first, with a `Description` or a `LoadFailure`. It answers a `Request` with a
`Progress` as each stage begins, so that a death or a hang can be placed, and then with a `Reply`.
A `Batch` of requests gets one `Batch` of replies, and nothing before it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, Union

from qdiff_adapters.conversion_messages import Conversion, Convert, InTarget
from qdiff_adapters.law_messages import (
    Collapse,
    Listings,
    NextSeeds,
    RecordedWeight,
    Repetition,
    SeedsAlike,
)
from qdiff_adapters.returned_values import Call, Returned, Returns

Stage = Literal["build", "import", "compile", "convert", "simulate", "export"]

# "fault" is an error in our adapter. "misshapen" is a result of the wrong width.
# "interrupted" is the machine's doing: the worker was killed, or was given no time.
# "mistake" is an error in the user's own code.
# "unfit" is a compiler's output that breaks a rule which the compiler was given.
ReplyStatus = Literal[
    "unfit",
    "ok",
    "unsupported",
    "limit",
    "crash",
    "timeout",
    "fault",
    "misshapen",
    "interrupted",
    "mistake",
]

USER_PASS = "pass"  # the step that runs one
# With these, a simulator is given more than the circuit.
START_OPTION, VALUES_OPTION = "start", "values"
SPECIMEN = "class.specimen"  # the path of an `Original` that comes from a specimens.toml
TARGET = "target"  # an option of a step, in which the host spells out a device as FOLDER|FACTORY
ANY_TEXT = ("",)  # as an option's values


class Accepts(NamedTuple):
    """This says what an adapter can build. The host lowers all else before it sends a circuit."""

    # Names from the gate table. Must hold x, h, p, rx, ry, rz and cx.
    gates: frozenset[str]
    # Of ctrl, negctrl, inv, pow (whole exponents) and root: each on any gate that is accepted.
    modifiers: frozenset[str] = frozenset()
    definitions: bool = False
    barrier: bool = False
    reset: bool = False
    store: bool = False
    # False: an `If` holds one gate and no `otherwise`, reads only bits that were measured before,
    # and compares no value that is too wide. A `While` body then changes nothing that matters
    # when its condition is false, so that it may run as a do-while.
    blocks: bool = False
    # Kinds of library operation, as a `Gate` whose definition has a `library`.
    library: frozenset[str] = frozenset()


class Offer(NamedTuple):
    """An offer describes a simulator or a step. Each option's first value is its default."""

    name: str
    stage: Stage
    summary: str
    options: Mapping[str, Sequence[str]]
    splits: bool = False
    boilerplate: Sequence[str] = ()
    writes_qasm: bool = False
    binds_late: bool = False
    approximating: Sequence[str] = ()
    open_options: Sequence[str] = ()
    holds: str = ""
    takes_symbols: bool = False
    on_any_input: bool = False


class Description(NamedTuple):
    """A worker sends this first, to say what its SDK and its adapter offer."""

    packages: dict[str, str]
    plain: Accepts
    with_modifiers: Accepts
    offers: Sequence[Offer]
    routes: Sequence[str]
    slow_steps: Sequence[str]
    noisy: str | None  # the simulator that takes noise
    estimators: Sequence[tuple[str, str, Sequence[str]]] = ()  # name, quantity and simulators
    observing_routes: Sequence[str] = ()
    wide_routes: Sequence[str] = ()
    python: str = ""  # its version
    dynamic_estimators: Sequence[str] = ()
    exact_with_channels: Sequence[str] = ()  # as `Adapter` has them
    sampled_with_channels: Sequence[str] = ()
    briefly_observed: Mapping[str, Sequence[str]] = {}


class LoadFailure(NamedTuple):
    """A worker sends this in place of a `Description` if its SDK does not load."""

    message: str


# Queries. A route that ends in OpenQASM answers each with its `Text`.


class Probabilities(NamedTuple):
    """This query asks for an exact `Tally`."""

    with_state: bool = False
    # Stop the last step, a pipeline, after this many of the passes that change the circuit.
    passes: int | None = None
    # Of a recorded request: also write down the state that `Reply.overlap` is taken with.
    with_earlier: bool = False


class Shots(NamedTuple):
    """This query asks for a `Tally` of counts.

    It gets fewer shots if these would take too many seconds.
    """

    shots: int
    seed: int
    seconds: float


class Compilation(NamedTuple):
    """This query runs no simulator. A device answers with `CompiledFigures`, and spends no shot."""

    lifted: bool = False  # asks for the circuit, as `Placed`
    traced: bool = False  # asks for `Reply.called`


class Lift(NamedTuple):
    """This query asks what an `Original` means.

    It gets a `LiftedCircuit`, or else `Unbound`, `Foreign` or `FailedOwnCall`.
    """

    with_lines: bool = False


class SelfAgreement(NamedTuple):
    """This query asks for the first `Gap` past the tolerance between the views of an operation."""

    tolerance: float
    # If any, only these classes' matrices are held to their definitions, up to a global phase.
    classes: Sequence[str] = ()


PauliSum = Sequence[tuple[float, str, Sequence[int]]]  # each term's weight, letters and qubits
# Of an SDK's own: each weight's real and imaginary part, and each factor's qubit and letter.
LabelledSum = Sequence[tuple[tuple[float, float], Sequence[tuple[str, str]]]]


class Estimates(NamedTuple):
    """This query asks an `estimator_interface.Estimator` for its `Values`."""

    estimator: str
    observables: Sequence[PauliSum]
    points: Sequence[Mapping[str, float]] = ()  # values for the symbols of the circuit
    shots: int = 0
    seed: int = 0
    seconds: float | None = None  # it gets fewer shots if they would take longer
    repetition: Repetition | None = None  # with this, it is answered as that query is


Query = Union[
    Probabilities,
    Shots,
    Compilation,
    Lift,
    SelfAgreement,
    Estimates,
    Call,
    Repetition,
    NextSeeds,
    Collapse,
    Convert,
    InTarget,
]


class Noise(NamedTuple):
    """This is a noise model.

    Each `id` gate stands for the channels, which docs/devices.md defines.
    """

    channels: Sequence[tuple[str, float]]
    readout: tuple[float, float] | None  # that a 0 is read as 1, and a 1 as 0


class Factory(NamedTuple):
    """A factory is the user's function that makes a device."""

    function: str  # as module:name
    folder: str  # where the module is looked for first
    ideal: bool = False  # compile for the device, but run without its noise
    wait: float | None = None  # the seconds to wait for a job that may be remote
    job: str | None = None  # one to fetch, in place of a new one


class Original(NamedTuple):
    """This is a user's circuit in an SDK's type: in a file, from a function in one, or pickled."""

    path: str = ""
    name: str = ""
    pickled: bytes = b""
    text: str | None = None  # of a file that holds text, which the host decodes
    values: Mapping[str, float] = {}  # of its parameters
    kept: Sequence[int] | None = None  # of its operations. None: all
    # For running it: the digest of its `LiftedCircuit`, and what `Lifter.adopt` takes.
    digest: str = ""
    final: Sequence[tuple[int, int]] = ()
    idle: Sequence[int] = ()
    part: Sequence[str | int] = ()  # the keys that lead to it, in a file that holds several
    may_stop_early: bool = False  # its file, as a `FailedOwnCall` has said


class Surroundings(NamedTuple):
    """These say where the user's code runs."""

    run: str  # what is loaded for one run is not kept for another
    folder: str
    paths: Sequence[str] = ()  # where the calling program looks for its own modules
    objects: Mapping[str, bytes] = {}  # its passes, pickled, by name


# For each qubit, and then for those that the steps add, an angle about Y and then one about Z.
Turns = Sequence[tuple[float, float]]


class Request(NamedTuple):
    """A request asks a worker to take one circuit through a route, and to answer one query."""

    payload: bytes  # a circuit or a source, as `circuit.decode` reads them
    key: str  # its digest
    steps: Sequence[tuple[str, dict[str, str]]]
    simulator: tuple[str, dict[str, str]]
    query: Query
    seconds: float  # what a simulation may be expected to cost
    # "script": write down what is run. "stream": send that before each call, too.
    record: Literal["script", "stream"] | None = None
    noise: Noise | None = None
    factory: Factory | None = None
    original: Original | None = None  # in place of the payload
    surroundings: Surroundings | None = None
    watches_steps: bool = False  # whether the reply is to list those that changed the circuit
    measures_quality: bool = False
    added_bits: Sequence[int] = ()  # of qdiff's own measurements, which a user's pass is not given
    turns: Turns = ()  # that make the input, in front of what the steps give
    has_channels: bool = False  # whether the circuit holds one


class Progress(NamedTuple):
    """A worker sends this as each stage of a request begins."""

    stage: Stage
    part: str
    seconds: float | None = None  # that the part should take
    job: str | None = None  # on a device, as soon as it exists
    is_cancelled: bool = False


class ScriptSoFar(NamedTuple):
    """A worker sends the script up to each call, in case that call never returns."""

    text: str


# Results.


class Tally(NamedTuple):
    """A tally has a probability or a count for each outcome.

    Bit i of a key is the circuit's bit i.
    """

    keys: bytes  # little-endian, all of one length
    weights: bytes  # float64
    state: bytes | None = None  # complex128, with qubit 0 the most significant
    shots: int = 0


class Text(NamedTuple):
    """This is the OpenQASM that an exporter wrote, with the places of the measured bits in it."""

    text: str
    bits: Sequence[tuple[int, str, int]]  # each measured bit, its register and its index
    keeps_qubits: bool


class CompiledFigures(NamedTuple):
    """These are what a device's calibration says of a circuit that was compiled for it."""

    is_local: bool
    widths: Sequence[int]  # of each gate
    measurements: int
    # The chance of a fault in each gate or wait, and in each readout. None if it is not known.
    faults: Sequence[float] | None
    duration: float | None  # in seconds
    t1: float | None  # the shortest, of the qubits in use
    seconds_a_shot: float  # of a slow local simulator
    readouts: Sequence[tuple[int, float]] = ()  # those of `faults` that are a bit's, with the bit
    identity: str = ""  # the device's class, and its own name


class LiftedCircuit(NamedTuple):
    """This is what a user's circuit means. `lifter_interface.Lifted` explains some fields."""

    payload: bytes  # as `lifter_interface.encode` writes it
    digest: str
    length: int  # in the SDK's operations
    trusted: Sequence[str]
    layout: tuple[Sequence[int], Sequence[int]] | None
    labels: Sequence[str] = ()  # the SDK's own, of the qubits
    observables: Sequence[LabelledSum | str] = ()  # that came with it
    returns_values: bool = False  # it is a function that returns just their expectation values
    returned: Sequence[Returned] = ()
    lines: Sequence[Sequence[tuple[str, int, str]]] = ()  # a `source_lines.Stack` an operation
    measures_observables: bool = False  # they are those of the values that it returns
    error: float = 0.0


class Placed(NamedTuple):
    """This is a circuit after a route's steps. `placement.Places` explains the rest."""

    payload: bytes  # as `lifter_interface.encode` writes it
    starts: Sequence[int] | None
    ends: Sequence[int] | None
    bits: Sequence[tuple[int, int]] | None


class Unbound(NamedTuple):
    """This lists all the parameters of a circuit that lacks a value for some."""

    names: Sequence[str]


class FailedOwnCall(NamedTuple):
    """This says that a file defines the named function, and then fails in its own call of it."""

    message: str


class Foreign(NamedTuple):
    """This describes an object that is no circuit of this SDK."""

    kind: str
    packages: Sequence[str]  # of its class and its bases


class Gap(NamedTuple):
    """A gap is how far apart two views of an operation are."""

    views: str  # which two
    classes: Sequence[str]  # of the operation, or of the pair
    distance: float


class Values(NamedTuple):
    """These are the numbers that an estimator gave, with its precision."""

    numbers: bytes  # complex128
    error: float  # the estimator's
    misplaced_by: str | None = None
    is_mistyped: bool = False  # they were complex, where real ones are promised
    shots: int = 0  # behind each
    stranger: str = ""  # the type of one that is no number at all


Result = Union[
    Tally,
    Gap,
    Values,
    Placed,
    Text,
    CompiledFigures,
    LiftedCircuit,
    Unbound,
    FailedOwnCall,
    Foreign,
    Returns,
    Listings,
    SeedsAlike,
    RecordedWeight,
    Conversion,
]


class Size(NamedTuple):
    """A size counts a circuit's qubits, bits and operations."""

    # The qubits given to the SDK, with any that it has added; and the bits. A pass must conserve
    # both, so count in such a way that only a true fault changes them.
    qubits: int
    bits: int
    operations: int  # with users' gates expanded
    # Measurements that something later depends on, resets, and conditions. 0 if static.
    dynamic: int


class Promise(NamedTuple):
    """A promise is what a step's documentation says that it keeps."""

    error: float = 0.0  # how far each operation may move the state, in norm
    keeps_state: bool = True  # False: only what is measured is kept
    widens: bool = False  # it may add qubits
    per_result: bool = False  # `error` is also of each operation that comes out
    keeps_phase: bool = False  # the global phase too
    keeps_unitary: bool = False  # what it keeps, it keeps for any input and not for |0...0> alone
    keeps_unmeasured_state: bool = False  # without `keeps_state`: if nothing is measured, it does


class Expressions(NamedTuple):
    """These are the expressions by which the rest of a reproducer can reach the result."""

    kind: str  # state, density, probabilities, counts or rows
    values: str
    reads: str = ""
    places: str = ""
    columns: Sequence[int | None] = ()  # of shots: the bit in each


class Reply(NamedTuple):
    """A reply says how a request ended and where, with its result if it has one."""

    status: ReplyStatus
    # Where it ended.
    stage: Stage = "build"
    part: str = "build"
    package: str = ""  # that holds the part, if it is a converter's
    message: str = ""
    raised_in: str | None = None
    is_out_of_memory: bool = False
    died: bool = False
    result: Result | None = None
    # After building or importing, and after each later step.
    sizes: Sequence[Size] = ()
    # One for each step that began, an importer included.
    promises: Sequence[Promise] = ()
    error: float = 0.0  # the simulator's, for each gate
    passes: Sequence[str] = ()
    changed_by: Sequence[str] = ()  # these steps, if they were watched
    # Of the state with that before the last steps, as far back as they promise the global phase.
    overlap: tuple[float, float] | None = None
    # Of the last compiler's output: its depth and two-qubit gates; and all compilers' seconds.
    quality: tuple[int, int, float] | None = None
    # Of a recorded request.
    script: str | None = None
    expressions: Expressions | None = None
    earlier: Expressions | None = None
    called: Sequence[str] = ()  # the SDK's functions and classes that a user's pass ran
    ran: Sequence[int] = ()  # the statements that `watched_lines` has noted


class Batch(NamedTuple):
    """A batch holds several requests, or their replies, for one round trip."""

    messages: Sequence[Any]


Message = Union[Description, LoadFailure, Request, Progress, ScriptSoFar, Reply, Batch]
