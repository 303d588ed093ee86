"""This module writes circuits as plain OpenQASM, in spellings that every dialect reads alike."""

from __future__ import annotations

import cmath
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

from qdiff.ir.compact import renumber
from qdiff.ir.gradient_inputs import inputs_of
from qdiff.ir.symbolic import Symbolic, spell
from qdiff.qasm.directives import comments_for
from qdiff.qasm.library import ANNOTATION, STDGATES
from qdiff.qasm.limits import room_to_recurse
from qdiff.qasm.program import Version
from qdiff.qasm.spelling import Names, spell_angle, spell_condition, spell_number
from qdiff_adapters.circuit import (
    INV,
    Barrier,
    Channel,
    Circuit,
    Definition,
    Gate,
    If,
    Measure,
    Modifier,
    Operation,
    Register,
    Reset,
    Store,
    Undo,
    While,
    has_channel,
    qubits_in,
)
from qdiff_adapters.circuit.conditions import FALSE, TRUE, Condition, Equals
from qdiff_adapters.circuit.gates import GATES

if TYPE_CHECKING:
    from qdiff.ir.library import LibraryOperation

# Gates of the table that stdgates.inc lacks, and that no modifier makes out of one that it has.
# `u` is for where its phase shows, since readers disagree on the phase of U.
_QASM3_DEFINITIONS = {
    "u": "gate u(a0, a1, a2) a { p(a2) a; ry(a0) a; p(a1) a; }",
    "rxx": "gate rxx(theta) a, b { cx a, b; rx(theta) a; cx a, b; }",
    "rzz": "gate rzz(theta) a, b { cx a, b; rz(theta) b; cx a, b; }",
}
_BIT_CONSTANTS: dict[Condition, str] = {TRUE: "1", FALSE: "0"}
_QASM3_SYNONYMS = {"cu1": ("cp", ()), "cu3": ("cu", (0.0,))}


class NotExpressibleError(ValueError):
    """The version that was asked for has no way to say this circuit."""


def write(circuit: Circuit, version: Version | None = None, shows_noise: bool = False) -> str:
    """Returns the circuit's text: by default OpenQASM 2 if that can express it, and else 3.

    OpenQASM 2 has no annotations, so in it a library operation is a user's gate. With
    `shows_noise`, a channel is one of Braket's pragmas, which qdiff's reader refuses.
    """
    return write_with_spans(circuit, version, shows_noise)[0]


def write_with_spans(
    circuit: Circuit, version: Version | None = None, shows_noise: bool = False
) -> tuple[str, Mapping[int, range]]:
    """Returns the text, and by line number the top-level operations that a line stands for."""
    if not shows_noise and has_channel(circuit.body):
        raise NotExpressibleError("OpenQASM cannot express a noise channel")
    with room_to_recurse():
        try:
            writer = _Writer(circuit, version or 2)
            written = writer.written()
            if version or not any(definition.library for _, definition, _ in writer.defined):
                return written
        except NotExpressibleError:
            if version is not None:
                raise
        return _Writer(circuit, 3).written()


class _Writer:
    def __init__(self, circuit: Circuit, version: Version) -> None:
        self.circuit = circuit
        self.version = version
        self.names = Names()
        self.qubit_registers = [self._renamed(each, "q") for each in circuit.qubit_registers]
        self.bit_registers = [self._renamed(each, "c") for each in circuit.bit_registers]
        self.qubits, self.bits = _elements(self.qubit_registers), _elements(self.bit_registers)
        self.whole_qubits = {tuple(each.indices): each.name for each in self.qubit_registers}
        self.whole_bits = {tuple(each.indices): each.name for each in self.bit_registers}
        self.register_at = {each.start: each for each in self.qubit_registers}
        self.scratch_name = self.names.claim("scratch", "c")
        self.scratch: dict[int, str] = {}
        self.definitions: list[str] = []
        self.defined: dict[tuple[str, Definition, bool], str] = {}
        self.arguments: list[str] = []
        point = inputs_of(circuit) if circuit.observables else {}
        self.inputs = {name: self.names.claim(name, "p") for name in point}
        self.point = {self.inputs[name]: value for name, value in point.items()}

    def written(self) -> tuple[str, Mapping[int, range]]:
        spans: list[range] = []
        body = list(self._block(self.circuit.body, spans))
        closing = 0  # lines after those of the operations
        if self.version == 2:
            lines = ["OPENQASM 2.0;", 'include "qelib1.inc";', *self.definitions]
            lines += [f"qreg {each.name}[{each.size}];" for each in self.qubit_registers]
            lines += [f"creg {each.name}[{each.size}];" for each in self.bit_registers]
        else:
            lines = ["OPENQASM 3.0;", 'include "stdgates.inc";', *self.definitions]
            lines += [f"input float {name};" for name in self.point]
            lines += [f"qubit[{each.size}] {each.name};" for each in self.qubit_registers]
            keyword = "output bit" if self.scratch else "bit"
            lines += [f"{keyword}[{each.size}] {each.name};" for each in self.bit_registers]
        if self.scratch:
            body.insert(0, f"bit[{len(self.scratch)}] {self.scratch_name};")
            if not self.bit_registers:  # with no `output`, every global bit would be one
                body, closing = ["{", *_indented(body), "}"], 1
        last = sum(each.count("\n") + 1 for each in lines) + len(body) - closing
        text = "\n".join([*lines, *body, *comments_for(self.circuit, self.point), ""])
        return text, dict(enumerate(spans, last + 1 - len(spans)))

    def _renamed(self, register: Register, prefix: str) -> Register:
        return register._replace(name=self.names.claim(register.name, prefix))

    def _needs_qasm3(self, feature: str) -> None:
        if self.version == 2:
            raise NotExpressibleError(f"OpenQASM 2 cannot express {feature}")

    def _angle(self, angle: float) -> str:
        if not (isinstance(angle, Symbolic) and self.inputs):
            return spell_angle(float(angle))
        self._needs_qasm3("inputs")
        return spell(angle.expression, self.inputs)

    def _bit(self, bit: int) -> str:
        if bit in self.bits:
            return self.bits[bit]
        self._needs_qasm3("bits that are not outputs")
        return self.scratch.setdefault(bit, f"{self.scratch_name}[{len(self.scratch)}]")

    def _condition(self, condition: Condition) -> str:
        return spell_condition(condition, self._bit, self.whole_bits)

    def _block(
        self, operations: Sequence[Operation], spans: list[range] | None = None
    ) -> Iterator[str]:
        index = 0
        while index < len(operations):
            whole = self._register_measurement(operations, index)
            end = index + (whole[1] if whole else 1)
            lines = [whole[0]] if whole else self._operation(operations[index])
            for line in lines:
                if spans is not None:
                    spans.append(range(index, end))
                yield line
            index = end

    def _register_measurement(
        self, operations: Sequence[Operation], index: int
    ) -> tuple[str, int] | None:
        """Returns one statement for the measurements from `index` on, and how many it covers."""
        first = operations[index]
        if not isinstance(first, Measure) or first.qubit not in self.register_at:
            return None
        register = self.register_at[first.qubit]
        bits = tuple(range(first.bit, first.bit + register.size))
        expected = tuple(map(Measure, register.indices, bits)) if bits in self.whole_bits else None
        if tuple(operations[index : index + register.size]) != expected:
            return None
        return self._measurement(register.name, self.whole_bits[bits]), register.size

    def _measurement(self, qubit: str, bit: str) -> str:
        return f"measure {qubit} -> {bit};" if self.version == 2 else f"{bit} = measure {qubit};"

    def _operation(self, operation: Operation) -> Iterator[str]:
        match operation:
            case Gate():
                yield self._gate(operation, self.qubits.__getitem__, phase_shows=False)
            case Barrier(qubits) if qubits:
                listed = self.whole_qubits.get(qubits) or ", ".join(self.qubits[q] for q in qubits)
                yield f"barrier {listed};"
            case Measure(qubit, bit):
                yield self._measurement(self.qubits[qubit], self._bit(bit))
            case Reset(qubit):
                yield f"reset {self.qubits[qubit]};"
            case Store(bit, value):
                self._needs_qasm3("an assignment to a bit")
                yield f"{self._bit(bit)} = {_BIT_CONSTANTS.get(value) or self._condition(value)};"
            case If() if self.version == 2:
                yield from self._qasm2_conditional(operation)
            case If(condition, then, otherwise):
                yield f"if ({self._condition(condition)}) {{"
                yield from _indented(list(self._block(then)))
                if otherwise:
                    yield "} else {"
                    yield from _indented(list(self._block(otherwise)))
                yield "}"
            case While(condition, body):
                self._needs_qasm3("a loop")
                yield f"while ({self._condition(condition)}) {{"
                yield from _indented(list(self._block(body)))
                yield "}"
            case Undo(gates) if gates:
                used = tuple(qubits_in(gates)) or (0,)
                moved = renumber(gates, {qubit: place for place, qubit in enumerate(used)})
                inner = Definition(len(used), operation.with_bodies([moved]).body)
                yield from self._operation(Gate("inverted_by_the_SDK", used, (), (INV,), inner))
            case Channel(qubits, kraus, name):
                self._needs_qasm3("pragmas")
                matrices = ", ".join(map(_spell_matrix, kraus))
                listed = ", ".join(self.qubits[qubit] for qubit in qubits)
                comment = f" // {name}" if name.isidentifier() else ""
                yield f"#pragma braket noise kraus({matrices}) {listed}{comment}"

    def _qasm2_conditional(self, branch: If) -> Iterator[str]:
        condition = branch.condition
        if not isinstance(condition, Equals) or condition.bits not in self.whole_bits:
            raise NotExpressibleError("OpenQASM 2 can only compare a whole register to a number")
        if branch.otherwise or not branch.then:
            self._needs_qasm3("an `else` or an empty `if`")
        for place, operation in enumerate(branch.then, 1):
            if not isinstance(operation, Gate | Measure | Reset):
                self._needs_qasm3("an `if` around more than gates, measurements and resets")
            overwrites = isinstance(operation, Measure) and operation.bit in condition.bits
            if overwrites and place < len(branch.then):
                self._needs_qasm3("a block that overwrites its own condition")
            for line in self._operation(operation):
                yield f"if ({self._condition(condition)}) {line}"

    def _gate(self, gate: Gate, qubit: Callable[[int], str], phase_shows: bool) -> str:
        if gate.definition and not gate.definition.num_qubits:  # which OpenQASM cannot define
            from qdiff.ir.matrices import unitary  # NumPy is slow to import

            phase = cmath.phase(unitary(gate.definition.body, 0)[0, 0])
            gate = Gate("gphase", gate.qubits, (phase,), gate.modifiers)
        if gate.modifiers or (gate.name == "gphase" and not gate.definition):
            self._needs_qasm3("gate modifiers" if gate.modifiers else "a global phase")
        phase_shows = phase_shows or any(m.is_control or m.is_root for m in gate.modifiers)
        if gate.definition:
            gate = replace(gate, name=self._define(gate.name, gate.definition, phase_shows))
        elif self.version == 3:
            gate = self._in_stdgates(gate, phase_shows)
        elif gate.name == "u":
            gate = replace(gate, name="U")  # built in, where `u` is only an addition of Qiskit's
        params = f"({', '.join(map(self._angle, gate.params))})" if gate.params else ""
        call = f"{_modifiers(gate.modifiers)}{gate.name}{params}"
        return f"{call} {', '.join(map(qubit, gate.qubits))}".rstrip() + ";"

    def _in_stdgates(self, gate: Gate, phase_shows: bool) -> Gate:
        """Returns the same gate under a name that OpenQASM 3 knows, or that is defined here."""
        name = gate.name
        if name == "u" and not phase_shows:
            return replace(gate, name="U")
        if name in _QASM3_DEFINITIONS:
            if _QASM3_DEFINITIONS[name] not in self.definitions:
                self.definitions.insert(0, _QASM3_DEFINITIONS[name])
            return gate
        if name in _QASM3_SYNONYMS:
            synonym, more_params = _QASM3_SYNONYMS[name]
            return replace(gate, name=synonym, params=gate.params + more_params)
        expansion = GATES[name].expansion
        is_standard = name in STDGATES and not (phase_shows and name in ("u2", "u3"))
        if is_standard or expansion is None:
            return gate
        parts = tuple(expansion(*gate.params))
        if len(parts) > 1:
            definition = Definition(GATES[name].num_qubits, parts)
            return replace(gate, name=self._define(name, definition, True), params=())
        modifiers = gate.modifiers + parts[0].modifiers
        return self._in_stdgates(Gate(parts[0].name, gate.qubits, parts[0].params, modifiers), True)

    def _define(self, name: str, definition: Definition, phase_shows: bool) -> str:
        operation = definition.library if self.version == 3 else None
        phase_shows = phase_shows or bool(operation)
        key = name, definition, phase_shows
        if key not in self.defined:
            while len(self.arguments) < definition.num_qubits:
                self.arguments.append(self.names.claim(f"q{len(self.arguments)}", "q"))
            qubit = self.arguments.__getitem__
            body = []
            for part in definition.body:
                if isinstance(part, Gate):
                    body.append(self._gate(part, qubit, phase_shows))
                elif self.version == 2 and part.qubits:  # OpenQASM 3 has only gates in a gate
                    body.append(f"barrier {', '.join(map(qubit, part.qubits))};")
            self.defined[key] = self.names.claim(name, "g")
            head = f"gate {self.defined[key]} {', '.join(self.arguments[: definition.num_qubits])}"
            lines = [_annotation(operation)] if operation else []
            self.definitions.append("\n".join([*lines, f"{head} {{", *_indented(body), "}"]))
        return self.defined[key]


def _elements(registers: list[Register]) -> dict[int, str]:
    return {
        each.start + place: f"{each.name}[{place}]"
        for each in registers
        for place in range(each.size)
    }


def _annotation(operation: LibraryOperation) -> str:
    return f"@{ANNOTATION} {operation.kind} {json.dumps(operation.payload())}"


def _spell_matrix(rows: Sequence[Sequence[complex]]) -> str:
    def entry(number: complex) -> str:
        return f"{number.real + 0.0:.12g}" + (f"{number.imag:+.12g}im" if number.imag else "")

    return "[{}]".format(", ".join(f"[{', '.join(map(entry, row))}]" for row in rows))


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _modifiers(modifiers: tuple[Modifier, ...]) -> str:
    text = ""
    for modifier, run in groupby(modifiers):
        count = len(list(run))
        if modifier.is_control and count > 1:
            text += f"{modifier.kind}({count}) @ "
        elif modifier.kind == "pow":
            text += f"pow({spell_number(modifier.exponent)}) @ " * count
        else:
            text += f"{modifier.kind} @ " * count
    return text
