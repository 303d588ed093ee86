"""This module draws one operation of a diagram, as SVG shapes about x = 0."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from qdiff.ir.modifiers import split_controls
from qdiff.qasm.spelling import spell_angle
from qdiff.report.wording import one_line
from qdiff_adapters.circuit import CTRL, Gate
from qdiff_adapters.circuit.gates import GATES

PITCH = 48  # from one wire to the next
# Of a character in the two sizes of the diagram's monospace font.
LARGE, SMALL = 7.9, 6.1
_HALF = 15  # of a box's height

# The height at which each qubit's wire lies.
Wires = Mapping[int, int]


@dataclass(frozen=True)
class Shape:
    """A shape is one SVG element."""

    tag: str
    kind: str  # its class in the style sheet
    attributes: dict[str, float | str]
    text: str = ""
    children: Sequence[Shape] = ()


@dataclass(frozen=True)
class Symbol:
    """A symbol is the shapes that draw one operation, with their width."""

    width: float
    shapes: list[Shape] = field(default_factory=list)

    def at(self, x: float) -> Shape:
        return Shape("g", "", {"transform": f"translate({x:.1f})"}, children=self.shapes)


def path(kind: str, data: str) -> Shape:
    return Shape("path", kind, {"d": data})


def text(kind: str, x: float, y: float, words: str) -> Shape:
    return Shape("text", kind, {"x": round(x, 1), "y": y}, words)


def rectangle(kind: str, width: float, top: int, bottom: int) -> Shape:
    size = {"width": round(width, 1), "height": bottom - top, "rx": 4}
    return Shape("rect", kind, {"x": round(-width / 2, 1), "y": top, **size})


def gate_label(gate: Gate) -> tuple[str, str]:
    """Returns a gate's name with its powers, and its angles."""
    name = one_line(gate.name, 24) if gate.definition else gate.name.upper()
    powers = [each for each in reversed(gate.modifiers) if not each.is_control]
    for index, power in enumerate(powers):
        name = f"({name})" if index else name
        name += "†" if power.kind == "inv" else f"^{power.exponent:.4g}"
    return one_line(name, 48), ", ".join(map(_angle, gate.params))


def gate_symbol(gate: Gate, wires: Wires) -> Symbol:
    controls, bare = split_controls(_with_explicit_controls(gate))
    heights = [wires[qubit] for qubit in gate.qubits]
    target = _target(bare, [wires[qubit] for qubit in bare.qubits], heights)
    shapes = [path("link", f"M0 {min(heights)}V{max(heights)}")] if heights[1:] else []
    shapes += [
        _circle("control" if value else "open-control", wires[qubit], 5)
        for qubit, value in controls
    ]
    return Symbol(target.width, shapes + target.shapes)


def measure_symbol(y: int, bit: str) -> Symbol:
    dial = path("link", f"M-9 {y + 6}a9 9 0 0 1 18 0M0 {y + 6}l7 -14")
    box = rectangle("measure", 2 * _HALF, y - _HALF, y + _HALF)
    label = text("small", 0, y + _HALF + 11, f"→{bit}")
    return Symbol(max(2 * _HALF, SMALL * len(label.text)), [box, dial, label])


def reset_symbol(y: int) -> Symbol:
    return Symbol(34, [rectangle("reset", 34, y - _HALF, y + _HALF), text("", 0, y + 4, "|0⟩")])


def barrier_symbol(heights: Sequence[int]) -> Symbol:
    return Symbol(8, [path("barrier", "".join(f"M0 {y - PITCH // 2}v{PITCH}" for y in heights))])


def _with_explicit_controls(gate: Gate) -> Gate:
    """Returns `crx` as `ctrl @ rx`, and so on."""
    expansion = None if gate.definition else GATES[gate.name].expansion
    match expansion(*gate.params) if expansion else ():
        case [Gate(modifiers=inner) as only] if CTRL in inner:
            return replace(only, qubits=gate.qubits, modifiers=gate.modifiers + inner)
    return gate


def _target(bare: Gate, targets: list[int], heights: list[int]) -> Symbol:
    name, angles = gate_label(bare)
    if not targets:  # a controlled global phase
        label = text("small", 0, max(heights) + 18, f"{name}({angles})")
        return Symbol(SMALL * len(label.text), [label])
    if not bare.definition and name == "X" and heights[1:]:
        cross = path("link", f"M-10 {targets[0]}h20m-10 -10v20")
        return Symbol(20, [_circle("target", targets[0], 10), cross])
    if not bare.definition and name == "SWAP":
        return Symbol(20, [path("swap", f"M-6 {y - 6}l12 12m0 -12l-12 12") for y in targets])
    margin = 30 if targets[1:] else 12
    width = max(2 * _HALF, LARGE * len(name) + margin, SMALL * len(angles) + margin)
    shapes = []
    for top, bottom in _neighbours(targets):
        middle = (top + bottom) // 2
        shapes.append(rectangle("gate", width, top - _HALF, bottom + _HALF))
        shapes.append(text("", 0, middle + (-2 if angles else 4), name))
        shapes += [text("small", 0, middle + 10, angles)] if angles else []
    if targets[1:]:
        shapes += [text("port", 3 - width / 2, y + 3, str(n)) for n, y in enumerate(targets)]
    return Symbol(width, shapes)


def _neighbours(heights: list[int]) -> Iterator[tuple[int, int]]:
    """Yields each run of adjacent wires. One box over them all would hide the wires in between."""
    for _, run in groupby(enumerate(sorted(heights)), lambda pair: pair[1] - PITCH * pair[0]):
        members = [y for _, y in run]
        yield members[0], members[-1]


def _circle(kind: str, y: int, radius: int) -> Shape:
    return Shape("circle", kind, {"cy": y, "r": radius})


def _angle(angle: float) -> str:
    exact = spell_angle(angle).replace("*", "").replace("pi", "π")
    return exact if "π" in exact else f"{angle:.4g}"
