"""Every library operation has a payload, a meaning and a lowering."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from qdiff.ir.angles import simpler_angles
from qdiff.ir.matrices import Amplitudes
from qdiff.ir.modifiers import Control
from qdiff_adapters.circuit import Definition, Gate
from qdiff_adapters.circuit.gates import GATES

T = TypeVar("T")

MAX_OPERANDS = 10  # the meaning is a matrix
MAX_WORK = 6
# How far a payload may be from unitary, and a body from its meaning. No oracle is as sharp.
PRECISION = 1e-11

Width = Annotated[int, Meta(ge=1, le=MAX_OPERANDS)]
Work = Annotated[int, Meta(ge=0, le=MAX_WORK)]
Bit = Annotated[int, Meta(ge=0, le=1)]
Angle = Annotated[float, Meta(ge=-1e3, le=1e3)]
Complex = tuple[float, float]

# A simpler operation, and the qubits of the old one that it no longer has.
Simpler = tuple["LibraryOperation", Sequence[int]]


class LibraryOperation(Struct, frozen=True, forbid_unknown_fields=True):
    """This is an operation for which SDKs have a class. Its fields are its payload.

    Its qubits are its operands, and then any work qubits, which it hands back as they were. In a
    matrix and in a number, the first qubit is the most significant.
    """

    KIND: ClassVar[str]
    # False if SDKs define it only up to a global phase, which a control would make visible.
    HAS_PHASE: ClassVar[bool] = True

    def __post_init__(self) -> None:
        self.check()
        require(
            1 <= self.num_operands <= MAX_OPERANDS, f"it must act on 1 to {MAX_OPERANDS} qubits"
        )

    def check(self) -> None:
        """Raises ValueError for what the types of the fields do not rule out."""

    @property
    def kind(self) -> str:
        return self.KIND

    @property
    def num_operands(self) -> int:
        raise NotImplementedError

    @property
    def num_qubits(self) -> int:
        work: int = getattr(self, "work", 0)
        return self.num_operands + work

    @property
    def zeroed(self) -> Sequence[int]:
        """These qubits must come in as |0>. SDKs promise nothing for other inputs."""
        return range(self.num_operands, self.num_qubits)

    def matrix(self) -> Amplitudes:
        """Returns the meaning on the operands. Only the columns in which `zeroed` are 0 count."""
        raise NotImplementedError

    def gates(self) -> Iterable[Gate]:
        """Returns the lowering, which is the same operation in gates of the table."""
        raise NotImplementedError

    def simpler(self) -> Iterator[Simpler]:
        """Yields simpler operations, for reduction. Following these always ends."""
        return iter(())

    def payload(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.to_builtins(self)
        return fields

    def on(self, *qubits: int) -> Gate:
        """Returns a call of the operation, by default on the first qubits."""
        definition = Definition(self.num_qubits, tuple(self.gates()), self)
        return Gate(self.kind, qubits or tuple(range(self.num_qubits)), definition=definition)

    def _with(self, **changes: Any) -> Self:
        changed = replace(self, **changes)
        changed.__post_init__()
        return changed

    def _with_less_work(self) -> Iterator[Simpler]:
        if work := self.num_qubits - self.num_operands:
            yield self._with(work=work - 1), [self.num_qubits - 1]

    def _with_simpler_angles(self, field: str) -> Iterator[Simpler]:
        for angles in with_a_simpler_angle(getattr(self, field)):
            yield self._with(**{field: angles}), ()


class Call(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    """A call is a gate of the table, inside a payload."""

    name: str
    qubits: tuple[Annotated[int, Meta(ge=0)], ...]
    angles: tuple[Angle, ...] = ()

    def __post_init__(self) -> None:
        require(self.name in GATES and self.name != "gphase", "it names no standard gate")
        kind = GATES[self.name]
        fits = len(self.qubits) == len(set(self.qubits)) == kind.num_qubits
        require(fits, f"{self.name} takes {kind.num_qubits} different qubits")
        require(len(self.angles) == kind.num_params, f"{self.name} takes {kind.num_params} angles")

    def gate(self, offset: int = 0) -> Gate:
        return Gate(self.name, tuple(offset + qubit for qubit in self.qubits), self.angles)


def require(holds: object, message: str) -> None:
    if not holds:
        raise ValueError(message)


def width_of(length: int) -> int:
    require(length and not length & length - 1, "the number of entries must be a power of 2")
    return length.bit_length() - 1


def digits(value: int, width: int) -> list[int]:
    return [value >> place & 1 for place in reversed(range(width))]


def controls_for(value: int, width: int) -> list[Control]:
    """Returns the controls under which the first `width` qubits spell `value`."""
    return list(enumerate(digits(value, width)))


def droppable(count: int) -> range:
    """Returns the places of so many items, or none if there is one, since that must stay."""
    return range(count if count > 1 else 0)


def without(items: tuple[T, ...], place: int) -> tuple[T, ...]:
    return items[:place] + items[place + 1 :]


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    return (*items[:place], item, *items[place + 1 :])


def with_a_simpler_angle(angles: tuple[float, ...]) -> Iterator[tuple[float, ...]]:
    for place, angle in enumerate(angles):
        yield from (with_item(angles, place, other) for other in simpler_angles(angle))


def halves(items: tuple[T, ...]) -> Iterator[tuple[tuple[T, ...], int]]:
    """Yields each half of a table of basis states in which a qubit is fixed, with that qubit."""
    width = width_of(len(items))
    for qubit in range(width):
        for bit in (0, 1):
            yield tuple(e for i, e in enumerate(items) if digits(i, width)[qubit] == bit), qubit
