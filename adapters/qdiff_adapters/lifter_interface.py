"""This module says how an adapter lifts its SDK's own circuits into the IR."""

from __future__ import annotations

import hashlib
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from qdiff_adapters.circuit import Circuit, Measure
from qdiff_adapters.circuit.wire import encode
from qdiff_adapters.conversion_messages import BitIdentity
from qdiff_adapters.protocol import Original
from qdiff_adapters.returned_values import Call, Returned, Returns
from qdiff_adapters.script import Script

MAX_MATRIX_QUBITS = 8  # its gates grow as 4 ** qubits

Bind = Callable[[Script, Any, Mapping[str, float]], Any]


class NoMeaning(Exception):
    """An operation has no meaning on qubits and bits. The message names it."""


class Lifted(NamedTuple):
    """This is an SDK's circuit in the IR, with any gate and modifier, and every global phase."""

    # Its qubits are in the SDK's sorted order, and its bit registers are the outputs.
    # Names may be any text. If the SDK's circuit measures nothing, neither does this.
    circuit: Circuit
    # The SDK's operations whose meaning was taken from its own matrix or definition.
    trusted: Sequence[str] = ()
    # Of a compiled circuit: the qubit on which each of the source's qubits starts, and ends.
    layout: tuple[Sequence[int], Sequence[int]] | None = None
    # For the body's first operations, or all: which of the `Contents` each came from, if one.
    sources: Sequence[int | None] = ()
    error: float = 0.0  # how far the user's own states are from a norm of 1, which this one has


class Contents(NamedTuple):
    """These say how to watch a circuit being built, for `source_lines`."""

    operations: Callable[[Any], Sequence[Any]]  # of a circuit, at the top level
    operation_type: type | None = None  # if a circuit holds the very objects that were made
    is_same: Callable[[Any, Any], bool] = operator.eq  # if not: (an operation, its later form)


@dataclass(frozen=True)
class Lifter:
    """A lifter holds an adapter's functions on its SDK's own circuits. None changes its input."""

    is_circuit: Callable[[Any], bool]
    # By a file's suffix: (script, its text, or the path of a binary one) -> its circuit.
    # In a file of several, the keys that lead to the circuit follow as further arguments.
    readers: Mapping[str, Callable[..., Any]]
    parameters: Callable[[Any], Sequence[str]]  # the names of those that are unbound
    # Gives every parameter its value. The functions below see only what this returns.
    bind: Bind
    lift: Callable[[Any], Lifted]  # raises NoMeaning
    # (script, circuit, final, idle) -> a native, with the qubits and bits numbered as `lift` does.
    # `final` is empty, or else the circuit measures nothing and these measurements are to be added.
    # `idle` qubits have no gate, and are to be left out with their measurements.
    adopt: Callable[[Script, Any, Sequence[Measure], Sequence[int]], Any]
    length: Callable[[Any], int]  # how many operations it has at the top level
    keep: Callable[[Script, Any, Sequence[int]], Any]  # with only these of them
    circuit_of: Callable[[Any], Any]  # the SDK's own circuit in a native
    # (a native, a circuit) -> a native of that one. With it, `adopt` takes unbound circuits too.
    with_circuit: Callable[[Any, Any], Any] | None = None
    # (a native, that of its unbound circuit, the values) -> the first, for a simulator that binds.
    with_unbound: Callable[[Any, Any, Mapping[str, float]], Any] | None = None
    # The SDK's own qubits, in the order of `lift`. Observables name them. By default, numbers do.
    qubits: Callable[[Any], Sequence[Any]] = lambda _: ()
    # Those that it measures, and whether it returns just their expectation values.
    observables: Callable[[Any], tuple[Sequence[Any], bool]] = lambda _: ((), False)
    # Lifts an unbound circuit at these values, with no help from the SDK's own binding, which is
    # then judged like any other step. Without it, what `bind` returns is lifted.
    lift_at: Callable[[Any, Mapping[str, float]], Lifted] | None = None
    # The SDK's other usual ways to do what `bind` does. With `lift_at`, they are judged too.
    other_bindings: Sequence[Bind] = ()
    # A user's circuit -> what `bind` takes on trust, for `Lifted.trusted`.
    trusted: Callable[[Any], Sequence[str]] = lambda _: ()
    # (a user's circuit, what `bind` made of it, the values) -> what it returns when it is called.
    returned: Callable[[Any, Any, Mapping[str, float]], Sequence[Returned]] = lambda *_: ()
    # Calls it. The second and third arguments are the first two of `returned`.
    call: Callable[[Script, Any, Any, Original, Call], Returns] | None = None
    # (a native, what `lift` made of its circuit) -> `placement.Places`
    places: Callable[[Any, Circuit], Any] | None = None
    # (script, a user's circuit) -> it, with standard operations for those of one backend alone.
    standardised: Callable[[Script, Any], Any] = lambda _, circuit: circuit
    # Spells a circuit out, without what differs between runs. It is copied into scripts.
    listing: Callable[[Any], str] | None = None
    contents: Contents | None = None  # without them, no operation has a line of Python
    seed: Callable[[Script], None] = lambda _: None  # seeds the SDK before a user's function runs
    # (script, a circuit of gates) -> the SDK's own matrix of it, for a script.
    matrix: Callable[[Script, Any], Any] | None = None
    is_little_endian: bool = False  # qubit 0 is the least significant in that matrix
    bit_identity: BitIdentity = "number"  # which a converter must keep
    # Whether a circuit has an operation that is defined only where some qubits start at 0.
    needs_zeros: Callable[[Any], bool] = lambda _: False
    # A circuit -> its qubits in the order of their first use, if that is the SDK's default one.
    order_of_use: Callable[[Any], Sequence[int]] | None = None
    # (script, what a user's converter returned, the parameters' values) -> the circuit.
    # It is for an SDK whose circuits may be functions.
    of_function: Bind = lambda _script, returned, _values: returned


def digest_of(lifted: Lifted) -> str:
    """Returns a hash of all but the names of registers and definitions, which SDKs may make up."""
    circuit = lifted.circuit
    qubits, bits = (
        tuple(each._replace(name="") for each in registers)
        for registers in (circuit.qubit_registers, circuit.bit_registers)
    )
    data = encode(Circuit(qubits, bits, circuit.num_bits, circuit.body), with_names=False)
    layout = [[*map(int, places)] for places in lifted.layout or ()]
    return hashlib.blake2b(data + repr(layout).encode(), digest_size=12).hexdigest()
