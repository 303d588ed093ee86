"""An adapter provides these tables of functions around the SDK's own circuit type.

A "native" is the adapter's own NamedTuple around a circuit. It is never changed in place, since
routes share it. Every function that takes a `Script` reaches the SDK through that script, so that
the same code runs a route and writes its reproducer. The others see real values only.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from qdiff_adapters.circuit import Circuit
from qdiff_adapters.protocol import Accepts, Stage
from qdiff_adapters.protocol import Noise as Noise
from qdiff_adapters.protocol import Promise as Promise
from qdiff_adapters.protocol import Size as Size
from qdiff_adapters.script import Script

if TYPE_CHECKING:
    from qdiff_adapters.devices import Devices
    from qdiff_adapters.estimator_interface import Estimator
    from qdiff_adapters.lifter_interface import Lifter
    from qdiff_adapters.views import Views

Native = Any

# Each option's values, the default first. They are passed to the function as keywords.
Options = Mapping[str, Sequence[str]]

DOUBLE = 1e-14  # a safe bound on the error that one gate adds to a state
SINGLE = 1e-6


class Unsupported(Exception):
    """The SDK does not offer this, or a documented precondition does not hold."""


class TooLarge(Exception):
    """The job would take too much time or memory."""


class Cost(NamedTuple):
    """A cost is seconds on an ordinary core, by a formula: the clock must not decide what runs."""

    exact: float
    sampled: float  # before the first shot
    per_shot: float


class Exact(NamedTuple):
    """This is the result of a static circuit, before its measurements.

    A "place" is a binary digit of an index into `values`, counted from the most significant.
    There are `Size.qubits` of them. Probabilities may instead span just the places that are read,
    and may then be those of a dynamic circuit's bits.
    If a compiler chooses the places, compute them through the script: a reproducer has to pass
    on a mended compiler that chooses others.
    """

    kind: str  # state, density or probabilities
    values: Any
    reads: Any  # a mapping from each measured bit to the place that it reads
    # The place of each of the circuit's qubits; any other place must be back in |0>.
    # None if the state cannot be compared.
    places: Any = None


class Outcomes(NamedTuple):
    """This is a dynamic circuit's result: see `branches.follow`. Bit i of a key is bit i."""

    probabilities: Mapping[int, float]


class Samples(NamedTuple):
    """These are the shots that a simulator drew, with the bit that each column holds."""

    # One row a shot; or counts by bit string, in which spaces are ignored.
    values: Any
    # The bit in each column, or at each character from the left. None: of no interest.
    bits: Sequence[int | None]


class Exported(NamedTuple):
    """This is exported text, with the register and the index that each bit has in it."""

    text: Any
    # For each measured bit, the register and index at which the text should hold it.
    bits: Mapping[int, tuple[str, int]]
    # Whether the text should declare just the circuit's qubits, in their order.
    keeps_qubits: bool = True


class Unmeasured(NamedTuple):
    """A native without the measurements that qdiff added, and the way to put them back."""

    native: Native
    # Takes what a pass made of `native`, and measures each qubit where the pass has left it.
    measure: Callable[[Native], Native]


class Reshaped(NamedTuple):
    """A native in another of its SDK's forms, which means the same, for a user's pass."""

    native: Native
    restore: Callable[[Native], Native] = lambda native: native  # takes what the pass made of it
    may_be_refused: bool = False  # by any error, since a pass need not take this form


def readout_as_resets(
    noise: Noise, measured: Sequence[int]
) -> list[tuple[int, tuple[float, float]]]:
    """Returns readout error as resets of each qubit to 1 or 0, just before its one measurement.

    SDKs apply readout error only to shots, and this gives an exact result.
    """
    if not noise.readout or not sum(noise.readout):
        return []
    if sum(noise.readout) > 1 or len(set(measured)) < len(measured):
        raise Unsupported("this readout error is no channel on the qubits")
    return [(qubit, noise.readout) for qubit in measured]


@dataclass(frozen=True)
class Simulator:
    """This describes one of an SDK's simulators: how to run it, what it costs, and its limits."""

    name: str
    summary: str
    # (script, native, **options) -> Exact | Outcomes. None if it can only sample.
    exact: Callable[..., Exact | Outcomes] | None
    # (script, native, shots, seed, **options) -> Samples. The seed is below 2**31.
    sample: Callable[..., Samples] | None
    cost: Callable[[Size], Cost]
    max_qubits: int = 30
    error: float = DOUBLE
    options: Options = field(default_factory=dict)
    # What stands in for `cost` under an option's name and value.
    costs: Mapping[tuple[str, str], Callable[[Size], Cost]] = field(default_factory=dict)
    keeps_phase: bool = False  # whether its states have the circuit's global phase
    # (script, native, seed, **options) -> `law_messages.RecordedWeight.probability`
    collapse: Callable[..., Any] | None = None
    holds: str = ""  # "stabilizers" or "matrix products", if it can go past a state vector's width


def with_noise(
    simulators: Sequence[Simulator],
    name: str,
    exact: Callable[..., Exact | Outcomes],
    sample: Callable[..., Samples],
) -> Simulator:
    """Returns an `Adapter.noisy` with the name, the cost and the limits of one of these."""
    (plain,) = (each for each in simulators if each.name == name)
    return replace(plain, exact=exact, sample=sample)


@dataclass(frozen=True)
class Step:
    """A step is an importer, a pass or an exporter. `run` takes a script and its options, and:

    import:  a `Source`, and gives a native.
    compile: a native, and gives a native.
    export:  a native, and gives `Exported`; or a native, if the SDK alone can read the text back.

    An exporter whose name begins with `qasm2` or `qasm3` gives `Exported`. A step named `bind`
    makes angles symbols, and binds them late.
    """

    name: str
    stage: Stage
    summary: str
    run: Callable[..., Any]
    options: Options = field(default_factory=dict)
    promise: Promise | Callable[..., Promise] = field(default_factory=Promise)  # (**options)
    # Of a pipeline: (script, native, **options), giving each pass's name and the native after it.
    # A pass that is also a step of its own goes by that step's name.
    split: Callable[..., Iterator[tuple[str, Native]]] | None = None
    # Of an importer: what to take away from a text that it refuses. Any of "include", "version",
    # "barriers" and "measurements".
    boilerplate: Sequence[str] = ()
    # Of a pipeline: the passes that may use the promised error. The others must be exact.
    approximating: Sequence[str] = ()
    # (script, native before, native after, **options) -> the rule that the output breaks, or None.
    misfit: Callable[..., Any] | None = None
    open_options: Sequence[str] = ()  # these take other values than the listed ones too
    # (native) -> the error that it may have on this circuit, where that is more than its promise's.
    error_on: Callable[[Native], float] | None = None
    # (native after) -> the error that it may have made in all, where only its run tells.
    error_in: Callable[[Native], float] | None = None
    # As `run`, for what an estimator gives to `Job.compiled`. None: it needs numbers for angles.
    with_symbols: Callable[..., Any] | None = None
    on_any_input: bool = False  # where it promises the unitary, it is tried on another input too


@dataclass(frozen=True)
class Adapter:
    """An adapter is all that qdiff knows of one SDK: how to build, step and simulate circuits."""

    # Distributions whose versions matter. The first is the SDK's own.
    packages: Sequence[str]
    plain: Accepts
    with_modifiers: Accepts  # under the step `+modifiers`
    build: Callable[[Script, Circuit], Native]
    size: Callable[[Native], Size]
    # Whether a pass left a circuit exactly as it was, so that it need not be run again.
    # It must never say so wrongly; beware of equality that is approximate.
    is_same: Callable[[Native, Native], bool]
    # Whether an error of the SDK at this stage is a clean refusal of a feature, not a crash.
    # Building counts as "import".
    is_refusal: Callable[[BaseException, str], bool]
    simulators: Sequence[Simulator]  # the default first
    steps: Sequence[Step]
    # What `--deep` runs besides the default, each as a spec without the SDK's name, such as
    # ":density_matrix" or "+transpile,level=2+qasm3". The host adds the `+modifiers` twins.
    routes: Sequence[str]
    # Steps that take some ten times as long as a simple pass. A campaign runs them less often.
    slow_steps: Sequence[str] = ()
    # The simulator that takes noise. Its functions get one more keyword, `noise`.
    noisy: Simulator | None = None
    # The simulators that take a circuit with a `Channel`, which `build` must then take too: those
    # that give its exact result, and those that only sample it, with a run for each shot.
    exact_with_channels: Sequence[str] = ()
    sampled_with_channels: Sequence[str] = ()
    devices: Devices | None = None
    lifter: Lifter | None = None
    views: Views | None = None
    # (script, native, a user's pass) -> the native after it. This offers the step `+pass`.
    apply_pass: Callable[[Script, Native, Any], Native] | None = None
    # (script, native) -> the SDK's own names of its gates, for a pass that promises a gate set.
    gate_names: Callable[[Script, Native], Any] | None = None
    # Whether a pass had nothing to do, by the SDK's own equality. None: `is_same`.
    is_equal: Callable[[Native, Native], bool] | None = None
    # The first that a simulator has should be its plainest way to an expectation value.
    estimators: Sequence[Estimator] = ()
    observing_routes: Sequence[str] = ()  # on which `--deep` asks them, written as `routes` are
    # Further such routes, each with the few estimators in which it differs from the others.
    briefly_observed: Mapping[str, Sequence[str]] = field(default_factory=dict)
    wide_routes: Sequence[str] = ()  # what `--deep` runs, in place of `routes`, on a wide circuit
    # The qubits of each operation of a native but its barriers, for its depth.
    operands: Callable[[Native], Iterable[Sequence[Any]]] | None = None
    # By the name that `+pass,form=` takes: (script, native) -> that form, if the circuit has one.
    pass_forms: Mapping[str, Callable[[Script, Native], Reshaped | None]] = field(
        default_factory=dict
    )
    # (script, native, a user's pass, the error that it may make) -> how it spoils a readout, or
    # None. It is for SDKs whose passes also rewrite readouts and their results.
    misread: Callable[[Script, Native, Any, float], Any] | None = None
    # (script, native, the bits of qdiff's own measurements) -> what a user's pass is given.
    # None: the pass gets those measurements too.
    unmeasured: Callable[[Script, Native, Sequence[int]], Unmeasured] | None = None
    # (script, native, `protocol.Turns`) -> the native with those where its source's qubits start.
    with_input: Callable[[Script, Native, Any], Native] | None = None
