"""A draft is a program while it is being written."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from random import Random

from qdiff.generate.expressions import spell_angle
from qdiff.generate.names import Names
from qdiff.generate.palette import Palette
from qdiff.generate.style import Style
from qdiff_adapters.circuit import Gate, Modifier

Lines = list[str]

_SYNONYMS = {
    2: {"u": "U", "cx": "CX"},
    3: {"cx": "CX", "p": "phase", "cp": "cphase"},
}


@dataclass(frozen=True)
class Group:
    """A group is a register or a slice of one, with its spelling and that of each member."""

    text: str
    members: tuple[str, ...]

    @property
    def is_scalar(self) -> bool:
        return self.members == (self.text,)


@dataclass(frozen=True)
class Scope:
    """A scope is what a statement may use.

    `qubits` are distinct, and `variables` are real numbers.
    """

    qubits: tuple[str, ...]
    variables: tuple[str, ...] = ()
    depth: int = 0


@dataclass(frozen=True)
class Subroutine:
    """This is the signature of a subroutine that the program has defined."""

    name: str
    takes_qubit: tuple[bool, ...]  # for each argument; the others are angles
    returns_bit: bool


@dataclass
class Draft:
    """A draft holds the style, names and declarations of a program while it is being written."""

    rng: Random
    style: Style
    names: Names
    palette: Palette
    qubit_registers: list[Group] = field(default_factory=list)
    # The last measurements go to `results`, and earlier ones to `flags`.
    results: list[Group] = field(default_factory=list)
    flags: list[Group] = field(default_factory=list)
    constants: tuple[str, ...] = ()
    subroutines: list[Subroutine] = field(default_factory=list)
    written: set[str] = field(default_factory=set)
    # Qubits that were measured for good: what follows keeps off them.
    retired: set[str] = field(default_factory=set)

    def angle(self, angle: float, scope: Scope) -> str:
        variables = scope.variables
        if self.constants and self.rng.random() < 0.4:
            variables += self.constants
        return spell_angle(angle, variables, self.style, self.rng)

    def calls(self, gates: Iterable[Gate], scope: Scope) -> Lines:
        """Writes a call for each gate. The gates' qubits are places in `scope.qubits`."""
        return [self._call(gate, scope) for gate in gates]

    def measure(self, qubit: str, bit: str) -> str:
        self.written.add(bit)
        if self.style.version == 2 or self.style.has("old_style"):
            return f"measure {qubit} -> {bit};"
        return f"{bit} = measure {qubit};"

    def _call(self, gate: Gate, scope: Scope) -> str:
        name = gate.name
        if self.rng.random() < 0.1:
            name = _SYNONYMS[self.style.version].get(name, name)
        if name == "u" and self.style.version == 3:
            name = "U"
        if name == "sxdg" and self.style.version == 3:  # the inverse of sx, which the library lacks
            name = "inv @ sx"
        if gate.params:
            name += f"({', '.join(self.angle(angle, scope) for angle in gate.params)})"
        operands = ", ".join(scope.qubits[place] for place in gate.qubits)
        return f"{self._modifiers(gate.modifiers)}{name} {operands}".rstrip() + ";"

    def _modifiers(self, modifiers: Sequence[Modifier]) -> str:
        text = ""
        for modifier, run in groupby(modifiers):
            count = len(list(run))
            if modifier.is_control and count > 1 and self.rng.random() < 0.8:
                text += f"{modifier.kind}({count}) @ "
            elif modifier.kind == "pow":
                text += f"pow({modifier.exponent}) @ " * count
            else:
                text += f"{modifier.kind} @ " * count
        return text


def members(groups: Iterable[Group]) -> list[str]:
    return [member for group in groups for member in group.members]


def braced(head: str, body: Lines) -> Lines:
    return [f"{head} {{", *(f"  {line}" for line in body), "}"]
