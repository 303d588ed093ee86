"""Operations and circuits. Qubits and bits are numbered from 0 across all registers."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Literal

from qdiff.ir.conditions import Condition

if TYPE_CHECKING:
    from qdiff.ir.library.operation import LibraryOperation
    from qdiff.ir.observables import Observable


@dataclass(frozen=True, slots=True)
class Modifier:
    kind: Literal["ctrl", "negctrl", "inv", "pow"]
    exponent: float = 1.0  # of `pow` alone

    @property
    def is_control(self) -> bool:
        return self.kind in ("ctrl", "negctrl")

    @property
    def is_root(self) -> bool:
        return self.exponent != int(self.exponent)


CTRL = Modifier("ctrl")
NEGCTRL = Modifier("negctrl")
INV = Modifier("inv")


@dataclass(frozen=True, slots=True)
class Gate:
    """A gate of the table, or, with a `definition`, a user's gate (which has no `params`).

    Modifiers stand outermost first, as in OpenQASM 3. Each control takes one qubit from the
    front of `qubits`.
    """

    name: str
    qubits: tuple[int, ...]
    params: tuple[float, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    definition: Definition | None = None

    @property
    def library(self) -> LibraryOperation | None:
        return self.definition.library if self.definition else None


@dataclass(frozen=True, slots=True)
class Barrier:
    qubits: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Definition:
    """The body of a user's gate on qubits 0 to `num_qubits` - 1, its parameters already bound.

    Calls share their definitions, so equality goes by digest: walking the bodies could take
    exponential time. With a `library`, the body is the lowering of that operation.
    """

    num_qubits: int
    body: tuple[Gate | Barrier, ...]
    library: LibraryOperation | None = None
    size: int = field(init=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", size_of(self.body))
        library = [self.library] if self.library else []
        object.__setattr__(self, "digest", _digest(self.num_qubits, self.body, *library))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Definition) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Definition({self.digest})"


@dataclass(frozen=True, slots=True)
class Measure:
    qubit: int
    bit: int


@dataclass(frozen=True, slots=True)
class Reset:
    qubit: int


@dataclass(frozen=True, slots=True)
class Store:
    """Set `bit` to the truth of `value`."""

    bit: int
    value: Condition


@dataclass(frozen=True, slots=True)
class Channel:
    """The noise model's channels, all of them, act on `qubit`."""

    qubit: int


@dataclass(frozen=True, slots=True)
class If:
    condition: Condition
    then: Body
    otherwise: Body = ()

    @property
    def bodies(self) -> tuple[Body, ...]:
        return self.then, self.otherwise

    def with_bodies(self, bodies: Iterable[Body]) -> If:
        return If(self.condition, *bodies)


@dataclass(frozen=True, slots=True)
class While:
    condition: Condition
    body: Body
    # Line and column in the source: only a simulation can find that a loop never ends.
    position: tuple[int, int] | None = field(default=None, compare=False, repr=False)

    @property
    def bodies(self) -> tuple[Body, ...]:
        return (self.body,)

    def with_bodies(self, bodies: Iterable[Body]) -> While:
        (body,) = bodies
        return While(self.condition, body, self.position)


@dataclass(frozen=True, slots=True)
class Undo:
    """The inverse of `body`, which an SDK is to find by its own means. At the top level only."""

    body: tuple[Gate, ...]

    @property
    def bodies(self) -> tuple[Body, ...]:
        return (self.body,)

    def with_bodies(self, bodies: Iterable[Body]) -> Undo:
        """Keeps the gates alone: SDKs invert nothing else."""
        return Undo(tuple(op for op in chain(*bodies) if isinstance(op, Gate)))


# Each has `bodies` and `with_bodies`, which is all that a traversal needs to know of it.
Nested = If | While | Undo
Operation = Gate | Barrier | Measure | Reset | Store | Channel | Nested
Body = tuple[Operation, ...]


@dataclass(frozen=True, slots=True)
class Register:
    name: str
    start: int
    size: int

    @property
    def indices(self) -> range:
        return range(self.start, self.start + self.size)


@dataclass(frozen=True)
class Circuit:
    """Qubits start in |0> and bits at 0.

    `qubit_registers` cover the qubits in order. `bit_registers` are the outputs, in declared
    order; a bit outside them is scratch, and no part of an outcome.
    """

    qubit_registers: tuple[Register, ...]
    bit_registers: tuple[Register, ...]
    num_bits: int
    body: Body
    # Of the state before the final measurements. Only with these may an angle be `Symbolic`.
    observables: tuple[Observable, ...] = ()

    @classmethod
    def of(cls, num_qubits: int, num_bits: int, body: Iterable[Operation]) -> Circuit:
        """A circuit on one register `q` and one register `c`."""
        qubits = (Register("q", 0, num_qubits),) if num_qubits else ()
        bits = (Register("c", 0, num_bits),) if num_bits else ()
        return cls(qubits, bits, num_bits, tuple(body))

    @cached_property
    def num_qubits(self) -> int:
        return sum(register.size for register in self.qubit_registers)

    @cached_property
    def output_bits(self) -> tuple[int, ...]:
        """The bits of an outcome, least significant first."""
        return tuple(bit for register in self.bit_registers for bit in register.indices)

    @cached_property
    def size(self) -> int:
        return size_of(self.body)

    @cached_property
    def digest(self) -> str:
        registers = self.qubit_registers, self.bit_registers
        return _digest(*registers, self.num_bits, self.body, *self.observables)


def size_of(operations: Iterable[Operation]) -> int:
    """How many operations there are once users' gates are expanded. A loop's body counts once."""
    size = 0
    for op in walk(operations):
        if isinstance(op, Gate):
            size += max(1, op.definition.size) if op.definition else 1
        elif not isinstance(op, Undo):
            size += 1
    return size


def walk(operations: Iterable[Operation]) -> Iterator[Operation]:
    """Every operation in source order, nested ones too, but not those in gates' definitions."""
    pending = [iter(operations)]
    while pending:
        for operation in pending[-1]:
            yield operation
            # Most operations are gates, and one type is quicker to test for than several.
            if type(operation) is not Gate and isinstance(operation, Nested):
                pending.append(chain(*operation.bodies))
                break
        else:
            pending.pop()


def rewrite(body: Iterable[Operation], change: Callable[[Operation], Iterable[Operation]]) -> Body:
    """Puts what `change` gives in each operation's place, and then rewrites the bodies of that.

    So `change` is called in the order of `walk`.
    """
    changed: list[Operation] = []
    for original in body:
        for op in change(original):
            if type(op) is not Gate and isinstance(op, Nested):
                op = op.with_bodies([rewrite(inner, change) for inner in op.bodies])
            changed.append(op)
    return tuple(changed)


def bodies_of(operation: Operation | None) -> tuple[Body, ...]:
    return operation.bodies if isinstance(operation, Nested) else ()


def qubits_of(operation: Operation) -> tuple[int, ...]:
    """Its own, without those of what is nested in it."""
    if isinstance(operation, Gate | Barrier):
        return operation.qubits
    return (operation.qubit,) if isinstance(operation, Measure | Reset | Channel) else ()


def qubits_in(operations: Iterable[Operation]) -> list[int]:
    return sorted({qubit for operation in walk(operations) for qubit in qubits_of(operation)})


def has_loop(operations: Iterable[Operation]) -> bool:
    return any(isinstance(operation, While) for operation in walk(operations))


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()
