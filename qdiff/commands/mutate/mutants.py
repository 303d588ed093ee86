"""These five mutation operators each make one edit to the source, as a programmer's slip would.

So a slip in a loop or in a gate's definition counts each time that it runs, and the diff that is
shown is the mutant itself.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from qdiff.generate.palette import Palette
from qdiff.inputs.circuits import measured, qubit_names
from qdiff.inputs.listing import Listing
from qdiff.inputs.syntax import Simple, listed, past_group
from qdiff.ir.compact import is_measured
from qdiff.qasm import library
from qdiff.qasm.tokens import Token
from qdiff.qasm.vendors import VENDOR_GATES
from qdiff_adapters.circuit import Circuit, Measure, walk

_PALETTE = Palette.of(
    sorted(library.words("x y z h s t sx rx ry rz p cx cy cz ch swap crz cp ccx cswap"))
)
_ANGLE = "(pi/3)"
_MODIFIERS = ("inv", "pow", "ctrl", "negctrl")
_NOT_CALLS = {2: library.QASM2_KEYWORDS - {"U", "CX"}, 3: library.QASM3_KEYWORDS}
_UNREAD = "unread_by_any_test"


@dataclass(frozen=True)
class Mutant:
    """A mutant is the listing's text, with `new` in place of `start` to `end`."""

    operator: str
    start: int
    end: int
    new: str

    def text(self, listing: Listing) -> str:
        return listing.text[: self.start] + self.new + listing.text[self.end :]

    def circuit(self, listing: Listing) -> Circuit:
        """Returns the mutant's circuit, read out as the original is. Raises QasmError."""
        circuit = listing.reread(self.text(listing))
        if not is_measured(listing.circuit):
            return measured(replace(circuit, bit_registers=()))
        if is_measured(circuit):
            return circuit
        # With its last measurement gone its bits stay 0, and must not give way to all the qubits.
        unread = Measure(0, circuit.num_bits)
        return replace(circuit, num_bits=circuit.num_bits + 1, body=(*circuit.body, unread))

    def diff(self, listing: Listing) -> str:
        text = listing.text
        first, last = text.rfind("\n", 0, self.start) + 1, text.index("\n", self.end)
        changed = text[first : self.start] + self.new + text[self.end : last]
        old, new = text[first:last].split("\n"), changed.split("\n") if changed.strip() else []
        line = listing.line_at(self.start)
        kept = len(old) if new[: len(old)] == old else 0
        return "\n".join(
            [
                f"@@ -{line.number},{len(old)} +{line.number - (not new)},{len(new)} @@",
                *(f" {each}" for each in old[:kept]),
                *(f"-{each}" for each in old[kept:]),
                *(f"+{each}" for each in new[kept:]),
            ]
        )


@dataclass(frozen=True)
class _Call:
    name: Token
    angles: list[Token]  # with their parentheses
    operands: list[list[Token]]


class _Site:
    """A site is one statement, with the ways to edit it."""

    def __init__(self, program: _Program, statement: Simple) -> None:
        self.program, self.statement = program, statement
        self.listing = program.listing
        self.is_two = self.listing.program.version == 2
        self.call = self._call()

    def _call(self) -> _Call | None:
        tokens, at = self.statement.tokens[:-1], 0
        while not self.is_two and at < len(tokens) and tokens[at].text in _MODIFIERS:
            at = next(i for i in range(at, len(tokens)) if tokens[i].text == "@") + 1
        if at + 1 >= len(tokens) or tokens[at].text in _NOT_CALLS[self.listing.program.version]:
            return None
        after = past_group(tokens, at + 1) if tokens[at + 1].text == "(" else at + 1
        angles = tokens[at + 1 : after]
        if after == len(tokens) or tokens[after].kind not in ("name", "physical"):
            return None
        is_gate = tokens[at].text in self.program.widths
        return _Call(tokens[at], angles, listed(tokens[after:])) if is_gate else None

    def spelled(self, tokens: list[Token]) -> str:
        return self.listing.text[tokens[0].start : tokens[-1].end]

    def qubits(self) -> list[str]:
        """Returns the call's operands, with a whole register as each of its qubits."""
        operands = [self.spelled(each) for each in self.call.operands] if self.call else []
        elements = self.program.elements if self.statement.scope == "global" else {}
        return [qubit for operand in operands for qubit in elements.get(operand, [operand])]

    def followed_by(self, operator: str, addition: str) -> Mutant:
        text, start, end = self.listing.text, self.statement.start, self.statement.end
        if self.statement.guard is not None and not self.is_two:
            return Mutant(operator, start, end, f"{{ {text[start:end]} {addition} }}")
        line = text[text.rfind("\n", 0, start) + 1 : start]
        line_end = text.index("\n", end)
        rest = text[end:line_end].strip()
        if rest and not rest.startswith("//"):
            return Mutant(operator, start, end, f"{text[start:end]} {addition}")
        indent = line[: len(line) - len(line.lstrip())]
        return Mutant(operator, start, line_end, f"{text[start:line_end]}\n{indent}{addition}")

    def removed(self, operator: str) -> Mutant:
        start, end, guard = self.statement.start, self.statement.end, self.statement.guard
        if guard is None:
            return Mutant(operator, start, end, "")
        return (
            Mutant(operator, guard, end, "") if self.is_two else Mutant(operator, start, end, "{}")
        )


class _Program:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        own = listing.outline.gate_widths
        vendors = VENDOR_GATES[listing.program.vendor]
        self.widths = {name: library.signature(name)[1] for name in library.KNOWN_GATES}
        self.widths |= {name: gate.num_qubits for name, gate in vendors.items()} | own
        taken = {*own, *(r.name for r in listing.circuit.qubit_registers)}
        self.palette = _PALETTE.among([name for name in _PALETTE.kinds if name not in taken])
        self.elements = {
            register.name: [f"{register.name}[{place}]" for place in range(register.size)]
            for register in listing.circuit.qubit_registers
            if register.size > 1
        }

    def gates(self, width: int, angles: str = _ANGLE) -> list[str]:
        kinds = self.palette.kinds.items()
        return [name + angles * k.num_params for name, k in kinds if k.num_qubits == width]

    @cached_property
    def bits(self) -> dict[str, str]:
        """Returns the bit that each qubit is last measured into."""
        circuit, names = self.listing.circuit, qubit_names(self.listing.circuit)
        bits = {
            bit: f"{register.name}[{place}]"
            for register in circuit.bit_registers
            for place, bit in enumerate(register.indices)
        }
        measures = (op for op in walk(circuit.body) if isinstance(op, Measure))
        return {names[measure.qubit]: bits[measure.bit] for measure in measures}


def replace_gate(site: _Site) -> Iterator[Mutant]:
    """Yields the gate replaced by each other gate of the same width. One angle is handed on."""
    if call := site.call:
        has_one_angle = len(listed(call.angles[1:-1])) == 1
        angles = site.spelled(call.angles) if has_one_angle else _ANGLE
        end = (call.angles or [call.name])[-1].end
        gap = "" if site.listing.text[end].isspace() else " "
        for gate in site.program.gates(site.program.widths[call.name.text], angles):
            if gate.partition("(")[0] != call.name.text:
                yield Mutant("replace gate", call.name.start, end, gate + gap)


def delete_gate(site: _Site) -> Iterator[Mutant]:
    if site.call:
        yield site.removed("delete gate")


def insert_gate(site: _Site) -> Iterator[Mutant]:
    """Yields mutants that add a gate after this one.

    Each one-qubit gate goes on each of its qubits, and each gate of its width on them all.
    """
    for qubit in site.qubits():
        for gate in site.program.gates(1):
            yield site.followed_by("insert gate", f"{gate} {qubit};")
    if site.call and len(site.call.operands) > 1:
        operands = ", ".join(map(site.spelled, site.call.operands))
        for gate in site.program.gates(len(site.call.operands)):
            yield site.followed_by("insert gate", f"{gate} {operands};")


def insert_measurement(site: _Site) -> Iterator[Mutant]:
    """Yields mutants that measure each of a gate's qubits after it.

    OpenQASM 2 must be told where the result goes.
    """
    for qubit in site.qubits() if site.statement.scope != "gate" else ():
        bits = site.program.bits if site.is_two else {}
        if not site.is_two:
            addition = f"measure {qubit};"
        elif bits:
            element = qubit if "[" in qubit else f"{qubit}[0]"
            addition = f"measure {qubit} -> {bits.get(element) or next(iter(bits.values()))};"
        else:
            addition = f"creg {_UNREAD}[1]; measure {qubit} -> {_UNREAD}[0];"
        yield site.followed_by("insert measurement", addition)


def delete_measurement(site: _Site) -> Iterator[Mutant]:
    tokens = site.statement.tokens
    texts = [token.text for token in tokens]
    if "measure" not in texts or texts[0] == "return":
        return
    if texts[0] in ("bit", "creg"):  # the declaration stays
        equals = texts.index("measure") - 1
        yield Mutant("delete measurement", tokens[equals - 1].end, tokens[-1].start, "")
    else:
        yield site.removed("delete measurement")


OPERATORS: dict[str, Callable[[_Site], Iterator[Mutant]]] = {
    "replace gate": replace_gate,
    "delete gate": delete_gate,
    "insert gate": insert_gate,
    "insert measurement": insert_measurement,
    "delete measurement": delete_measurement,
}


def mutants_of(listing: Listing, most: int, seed: int) -> tuple[list[Mutant], int]:
    """Returns the mutants, or a uniform sample of `most`, in source order, and the full count."""
    program, rng = _Program(listing), Random(seed)
    kept: list[tuple[int, Mutant]] = []
    count = 0
    for statement in listing.outline.statements:
        site = _Site(program, statement)
        for mutant in (each for operator in OPERATORS.values() for each in operator(site)):
            count += 1
            if len(kept) < most:
                kept.append((count, mutant))
            elif (place := rng.randrange(count)) < most:
                kept[place] = count, mutant
    return [mutant for _, mutant in sorted(kept, key=lambda pair: pair[0])], count
