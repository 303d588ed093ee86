"""These messages are about a route that ends in a converter."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final, Literal, NamedTuple

CONVERT: Final = "convert"  # the step, and its stage

# What tells one bit of a circuit from another: its place among all, only its name, or neither.
BitIdentity = Literal["number", "name", "none"]


class Convert(NamedTuple):
    """This query asks for a `Conversion`."""

    pickled: bool = False  # asks for the converted circuit itself too
    with_overlap: bool = False  # for a script: asks for that of both SDKs' matrices, in the reply


class InTarget(NamedTuple):
    """This query puts another to a simulator of the SDK that was converted to. It is for scripts.

    The answer has the qubits and bits of the converted circuit.
    """

    query: Any
    simulator: str


class Meaning(NamedTuple):
    """This is what a program on a converter's way means: a lifted circuit, or OpenQASM to read."""

    payload: bytes = b""
    text: str = ""
    labels: Sequence[str] = ()  # the SDK's own, of the qubits, unless their registers name them
    bit_identity: BitIdentity = "number"
    order_of_use: Sequence[int] = ()  # of the qubits, if its SDK numbers them so unless it is told
    needs_zeros: bool = False  # as its input
    unreadable: str = ""  # why there is neither


class Hop(NamedTuple):
    """A hop is one function on a converter's way, with what it was given and what it gave."""

    name: str
    package: str
    given: Meaning
    made: Meaning


class Conversion(NamedTuple):
    """This is a converter's whole way, and the hops that it took."""

    whole: Hop
    hops: Sequence[Hop] = ()
    simulators: Sequence[str] = ()  # of the SDK that was converted to
    pickled: bytes = b""
    digest: str = ""  # of what that lifts to
