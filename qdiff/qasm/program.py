"""These types hold what a reader is told, and what it hands back."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from qdiff_adapters.circuit import Circuit

if TYPE_CHECKING:
    from qdiff.qasm.v3.casts import Type

Version = Literal[2, 3]

Draw = Callable[[str, "Type"], str]  # a value for the input of this name and type
# Values of `input`s: numbers, or constant expressions such as "pi/2".
Params = Mapping[str, str | float | Draw]
EVERY_OTHER = "*"  # the key for the inputs that have none
# Keys that no input can have. Under the first, floats and angles are read as `Symbolic`.
AS_SYMBOLS = "?"
MOVED = "+"  # before a symbol's name: what to add to its value


@dataclass(frozen=True)
class Dialect:
    """A dialect chooses among the other readings of the language that SDKs are known to take."""

    phaseless_u: bool = False  # OpenQASM 3's U, u2 and u3 have Qiskit's phases
    true_division: bool = False  # 1/2 is 0.5 in OpenQASM 3
    library_wins: bool = False  # Qiskit's additions to qelib1.inc override a file's own gates
    double_floats: bool = False  # float[16] and float[32] keep the precision of a double


@dataclass(frozen=True)
class Program:
    """A program is a circuit and its text, which stands alone: includes inlined, inputs bound."""

    circuit: Circuit
    version: Version
    text: str = field(repr=False)
    notes: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    dialect_sensitive: frozenset[str] = frozenset()
    # Its qubits are $0, $1, ..., with no declaration that says how many there are.
    is_physical: bool = False
    # What in it a fair reader could take otherwise, in short phrases. Version 2 has none.
    disputed: frozenset[str] = frozenset()
    # Whose additions to the language it uses.
    vendor: Literal["Quantinuum", "Braket"] | None = None
    point: Mapping[str, float] = field(default_factory=dict)  # the values of its symbols
    unbound: str = field(default="", repr=False)  # the text with its inputs as they were
