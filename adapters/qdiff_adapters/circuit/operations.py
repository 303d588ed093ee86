"""This module defines operations and circuits, and the ways to traverse them.

Qubits and bits are numbered from 0 across all registers. A digest is a hash of a `repr`, and seeds
and findings' ids come from it, so the names and the order of the fields must stay.
"""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple, Union

from qdiff_adapters.circuit.conditions import SLOTS, Condition, Node


class Modifier(NamedTuple):
    """A modifier controls a gate, inverts it, or raises it to a power."""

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


@dataclass(frozen=True, init=False)
class Gate(Node):
    """A gate is one of the table or, with a `definition`, a user's gate, which has no `params`.

    Modifiers stand outermost first, as in OpenQASM 3. Each control takes one qubit from the
    front of `qubits`.
    """

    __slots__ = ("definition", "modifiers", "name", "params", "qubits")
    name: str
    qubits: tuple[int, ...]
    params: tuple[float, ...]
    modifiers: tuple[Modifier, ...]
    definition: Definition | None

    def __init__(
        self,
        name: str,
        qubits: tuple[int, ...],
        params: tuple[float, ...] = (),
        modifiers: tuple[Modifier, ...] = (),
        definition: Definition | None = None,
    ) -> None:
        # Gates are made by the million, and a frozen dataclass's own `__init__` is slow.
        _set_name(self, name)
        _set_qubits(self, qubits)
        _set_params(self, params)
        _set_modifiers(self, modifiers)
        _set_definition(self, definition)

    def __reduce__(self) -> tuple[Any, ...]:
        return Gate, (self.name, self.qubits, self.params, self.modifiers, self.definition)

    @property
    def library(self) -> Any:
        return self.definition.library if self.definition else None


_set_name, _set_qubits, _set_params, _set_modifiers, _set_definition = (
    vars(Gate)[name].__set__ for name in Gate.__annotations__
)


@dataclass(frozen=True, **SLOTS)
class Barrier(Node):
    """A barrier changes no state, and asks a compiler to move no gate across it."""

    qubits: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Definition:
    """A definition is the body of a user's gate on qubits 0, 1 and so on, with parameters bound.

    Calls share their definitions, so equality goes by digest: walking the bodies could take
    exponential time.
    """

    num_qubits: int
    body: tuple[Gate | Barrier, ...]
    # In the host this is a `LibraryOperation`, and the body is its lowering. An adapter gets a
    # `Library`, only of a kind that it accepts, and an empty body.
    library: Any = None
    name: str = ""  # An adapter gets a unique, legal identifier. It is no part of the digest.

    @cached_property
    def size(self) -> int:
        self._fill_inner("size")
        return size_of(self.body)

    @cached_property
    def digest(self) -> str:
        self._fill_inner("digest")
        library = [self.library] if self.library else []
        return _digest(self.num_qubits, self.body, *library)

    def _fill_inner(self, cached: str) -> None:
        """Computes a property of the definitions inside, innermost first, with no recursion."""
        pending = [(self, iter(self.body))]
        while pending:
            for op in pending[-1][1]:
                if type(op) is Gate and op.definition and cached not in vars(op.definition):
                    pending.append((op.definition, iter(op.definition.body)))
                    break
            else:
                done, _ = pending.pop()
                if pending:
                    getattr(done, cached)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Definition) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Definition({self.digest})"


class Library(NamedTuple):
    """This is a library operation as an adapter gets it. docs/language.md gives its payload."""

    kind: str
    payload: Mapping[str, Any]


class Matrix(NamedTuple):
    """A lifter puts this in the place of a gate's definition when it knows only the SDK's matrix.

    The host makes gates of it as it decodes, since that takes SciPy. Until then, the circuit has
    no size and no digest.
    """

    name: str
    values: Any  # the gate's first qubit is the most significant
    # The SDK may document that it compiles the gate to this approximation.
    approximation: Definition | None = None


@dataclass(frozen=True, **SLOTS)
class Measure(Node):
    """This measures a qubit in the Z basis, and writes the result to `bit`."""

    qubit: int
    bit: int


@dataclass(frozen=True, **SLOTS)
class Reset(Node):
    """A reset puts a qubit in |0>, whatever it held."""

    qubit: int


@dataclass(frozen=True, **SLOTS)
class Store(Node):
    """A store sets `bit` to the truth of `value`."""

    bit: int
    value: Condition


Kraus = tuple[tuple[tuple[complex, ...], ...], ...]  # matrices, each by its rows


@dataclass(frozen=True, **SLOTS)
class Channel(Node):
    """A channel is noise, given by its Kraus operators. Its first qubit is the most significant."""

    qubits: tuple[int, ...]
    kraus: Kraus
    name: str = field(default="", compare=False, repr=False)  # the SDK's, for people


@dataclass(frozen=True, **SLOTS)
class If(Node):
    """This runs `then` where the condition holds, and `otherwise` where it does not."""

    condition: Condition
    then: Body
    otherwise: Body = ()

    @property
    def bodies(self) -> tuple[Body, ...]:
        return self.then, self.otherwise

    def with_bodies(self, bodies: Iterable[Body]) -> If:
        return If(self.condition, *bodies)


@dataclass(frozen=True, **SLOTS)
class While(Node):
    """This runs `body` for as long as the condition holds before a round."""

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


@dataclass(frozen=True, **SLOTS)
class Undo(Node):
    """This is the inverse of `body`, which an SDK finds by its own means. It is never nested."""

    body: tuple[Gate, ...]

    @property
    def bodies(self) -> tuple[Body, ...]:
        return (self.body,)

    def with_bodies(self, bodies: Iterable[Body]) -> Undo:
        """Returns an `Undo` of the gates alone, since SDKs invert nothing else."""
        return Undo(tuple(op for op in chain(*bodies) if isinstance(op, Gate)))


# Each has `bodies` and `with_bodies`, which is all that a traversal needs to know of it.
if sys.version_info >= (3, 10):
    Nested = If | While | Undo
else:
    Nested = (If, While, Undo)  # for `isinstance`, which takes no union yet
Operation = Union[Gate, Barrier, Measure, Reset, Store, Channel, If, While, Undo]
Body = tuple[Operation, ...]

Factors = tuple[tuple[int, str], ...]  # each a qubit and its letter, in order of the qubits


class Term(NamedTuple):
    """A term is a weighted product of Pauli matrices. An observable is a sum of terms."""

    weight: float
    factors: Factors


Observable = tuple[Term, ...]


class Register(NamedTuple):
    """A register is a named run of qubits or of bits."""

    name: str
    start: int
    size: int

    @property
    def indices(self) -> range:
        return range(self.start, self.start + self.size)


@dataclass(frozen=True)
class Circuit:
    """A circuit is a sequence of operations on qubits that start in |0> and bits that start at 0.

    `qubit_registers` cover the qubits in order. `bit_registers` are the outputs, in declared
    order; a bit outside them is scratch, and no part of an outcome. An adapter gets registers
    that cover all the bits, under unique and harmless names.
    """

    qubit_registers: tuple[Register, ...]
    bit_registers: tuple[Register, ...]
    num_bits: int
    body: Body
    # These are asked of the state before the final measurements. Only with them may an angle be
    # `Symbolic`, and an adapter then gets its expression.
    observables: tuple[Observable, ...] = ()

    @classmethod
    def of(cls, num_qubits: int, num_bits: int, body: Iterable[Operation]) -> Circuit:
        """Returns a circuit on one register `q` and one register `c`."""
        qubits = (Register("q", 0, num_qubits),) if num_qubits else ()
        bits = (Register("c", 0, num_bits),) if num_bits else ()
        return cls(qubits, bits, num_bits, tuple(body))

    @cached_property
    def num_qubits(self) -> int:
        return sum(register.size for register in self.qubit_registers)

    @cached_property
    def output_bits(self) -> tuple[int, ...]:
        """These are the bits of an outcome, least significant first."""
        return tuple(bit for register in self.bit_registers for bit in register.indices)

    @cached_property
    def size(self) -> int:
        return size_of(self.body)

    @cached_property
    def digest(self) -> str:
        registers = self.qubit_registers, self.bit_registers
        return _digest(*registers, self.num_bits, self.body, *self.observables)


class Source(NamedTuple):
    """A source is OpenQASM text for an SDK's importer, with the numbers of its qubits and bits."""

    text: str
    version: int
    # As declared, in order. Physical qubits are one register, named "$".
    qubit_registers: tuple[Register, ...]
    # The declared outputs. A bit that the text declares besides is of no interest.
    bit_registers: tuple[Register, ...]
    # Measurements that the text lacks, to be added at the end. Their bits may be in no register.
    final: tuple[Measure, ...]

    @property
    def num_qubits(self) -> int:
        return sum(register.size for register in self.qubit_registers)


def size_of(operations: Iterable[Operation]) -> int:
    """Counts the operations once users' gates are expanded. A loop's body counts once."""
    size = 0
    for op in walk(operations):
        if isinstance(op, Gate):
            size += max(1, op.definition.size) if op.definition else 1
        elif not isinstance(op, Undo):
            size += 1
    return size


def walk(operations: Iterable[Operation]) -> Iterator[Operation]:
    """Yields every operation in source order, nested ones too, but none of a gate's definition."""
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
    """Returns an operation's own qubits, without those of what is nested in it."""
    if isinstance(operation, (Gate, Barrier, Channel)):
        return operation.qubits
    return (operation.qubit,) if isinstance(operation, (Measure, Reset)) else ()


def qubits_in(operations: Iterable[Operation]) -> list[int]:
    return sorted({qubit for operation in walk(operations) for qubit in qubits_of(operation)})


def has_loop(operations: Iterable[Operation]) -> bool:
    return any(isinstance(operation, While) for operation in walk(operations))


def has_channel(operations: Iterable[Operation]) -> bool:
    return any(type(operation) is Channel for operation in walk(operations))


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()
