"""Operations and circuits. Qubits and bits are numbered from 0 across all registers."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from qdiff.ir.conditions import Condition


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


@dataclass(frozen=True, slots=True)
class Barrier:
    qubits: tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Definition:
    """The body of a user's gate on qubits 0 to `num_qubits` - 1, its parameters already bound.

    Calls share their definitions, so equality goes by digest: walking the bodies could take
    exponential time.
    """

    num_qubits: int
    body: tuple[Gate | Barrier, ...]
    size: int = field(init=False)
    digest: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", size_of(self.body))
        object.__setattr__(self, "digest", _digest(self.num_qubits, self.body))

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
class If:
    condition: Condition
    then: tuple[Operation, ...]
    otherwise: tuple[Operation, ...] = ()


@dataclass(frozen=True, slots=True)
class While:
    condition: Condition
    body: tuple[Operation, ...]
    # Line and column in the source: only a simulation can find that a loop never ends.
    position: tuple[int, int] | None = field(default=None, compare=False, repr=False)


Operation = Gate | Barrier | Measure | Reset | Store | If | While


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
    body: tuple[Operation, ...]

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
        return _digest(self.qubit_registers, self.bit_registers, self.num_bits, self.body)


def size_of(operations: Iterable[Operation]) -> int:
    """How many operations there are once users' gates are expanded. A loop's body counts once."""
    return sum(
        max(1, op.definition.size) if isinstance(op, Gate) and op.definition else 1
        for op in walk(operations)
    )


def walk(operations: Iterable[Operation]) -> Iterator[Operation]:
    """Every operation in source order, those inside `If` and `While` too, but not in gates."""
    pending = [iter(operations)]
    while pending:
        for operation in pending[-1]:
            yield operation
            if isinstance(operation, If):
                pending.append(iter(operation.then + operation.otherwise))
                break
            if isinstance(operation, While):
                pending.append(iter(operation.body))
                break
        else:
            pending.pop()


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).hexdigest()
